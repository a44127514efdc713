<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="$MIME">
    <comment>$NAME campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="$COMMAND"/>
    <glob pattern="*$SUFFIX"/>
  </mime-type>
</mime-info>
