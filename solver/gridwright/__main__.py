from gridwright.cli.main import main

main()
