from cutcard.cli.main import main

main()
