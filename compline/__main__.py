import sys

from compline.cli import main

sys.exit(main())
