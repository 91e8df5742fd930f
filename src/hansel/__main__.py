from hansel.cli.main import main

main()
