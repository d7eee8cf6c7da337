run-script = Run a script…
script-run = Run script
script-choose = Choose a Python script that you trust
script-needs-desktop = Python scripts need the desktop game.
script-has-board = A script is running. Stop it first.
script-overtaken = The script was stopped, because the board was changed.

script-running = Running { $name }
script-finished = { $name } has finished
script-stopped = { $name } was stopped
script-failed = { $name } failed
script-stop = Stop the script
script-again = Run it again

script-asks = From the script
script-answer = Your answer
script-go-on = Continue

script-install = Scripts need Python
script-install-steps = They need Python 3.11 or later, from python.org, with this version of Vivarium's module. To add the module, open a terminal in this folder, and give the two commands below it.
script-install-wheel = In place of WHEEL, put the path of the vivarium_life wheel that comes with Vivarium's release, or of Vivarium's source folder.
script-data-folder = The data folder
script-commands = The commands
