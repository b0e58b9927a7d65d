from hemlib.cli import main

main()
