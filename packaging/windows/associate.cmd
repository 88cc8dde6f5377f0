@echo off
rem Has this user's campaigns open in the Compline beside this file. "associate /remove" undoes it.
setlocal
set "classes=HKCU\Software\Classes"
set "program=%~dp0Compline.exe"
if /i "%~1"=="/remove" goto remove
if not exist "%program%" (
    echo Compline.exe is not beside this file. Extract the whole archive first.
    pause
    exit /b 2
)
reg add "%classes%\Compline.Campaign" /ve /d "Compline campaign" /f >nul || exit /b 1
reg add "%classes%\Compline.Campaign\DefaultIcon" /ve /d "%program%,0" /f >nul || exit /b 1
set "command=%classes%\Compline.Campaign\shell\open\command"
rem Delayed expansion, because cmd takes the path to stand outside the quotes and would trip on an ampersand.
setlocal EnableDelayedExpansion
reg add "!command!" /ve /d "\"!program!\" --stay \"%%1\"" /f >nul || exit /b 1
endlocal
reg add "%classes%\.compline" /ve /d "Compline.Campaign" /f >nul || exit /b 1
echo Campaigns now open in Compline. If you move this folder, run this again.
exit /b 0

:remove
reg delete "%classes%\.compline" /f >nul 2>&1
reg delete "%classes%\Compline.Campaign" /f >nul 2>&1
echo Campaigns no longer open in Compline.
exit /b 0
