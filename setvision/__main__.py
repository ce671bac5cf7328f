from setvision.cli import main

main()
