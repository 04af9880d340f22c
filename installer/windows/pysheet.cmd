@"%~dp0python\python.exe" -m pysheet %*
