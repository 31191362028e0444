import sys

from sungkaan_tools.cli import main

sys.exit(main())
