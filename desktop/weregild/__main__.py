from weregild.cli import main

raise SystemExit(main())
