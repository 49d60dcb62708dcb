import sys

from ilpsum.cli import main

if __name__ == "__main__":
    sys.exit(main())
