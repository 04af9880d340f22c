@echo off
if not exist "%~dp0python\python.exe" goto packed
"%~dp0python\python.exe" -m pysheet start %*
if %errorlevel% equ 0 exit /b 0
goto failed

:packed
chcp 65001 >nul
echo ZIPファイルを右クリックして「すべて展開」を選び、できたフォルダーの中のStartを開いてください。
echo Right-click the ZIP file, choose Extract All, and open Start in the folder that this makes.

:failed
rem Without the pause, the window would close on the message.
pause
exit /b 1
