"""What each button does. Buttons, commands and programs all come through here."""
