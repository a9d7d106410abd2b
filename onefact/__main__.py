from onefact.cli import main

main()
