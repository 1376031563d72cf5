"""`python -m antecede`."""

from antecede.cli.app import main

main()
