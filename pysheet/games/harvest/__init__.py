"""豊作貧乏 (Hōsaku Binbō, "bumper crop, poor farmer"), by Yuko."""
