from pysheet.cli import main

main()
