from gridwire_cli.main import main

main()
