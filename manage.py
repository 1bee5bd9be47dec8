#!/usr/bin/env python
from keywright.cli import main

if __name__ == "__main__":
    main()
