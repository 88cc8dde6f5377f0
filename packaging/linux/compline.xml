<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-compline">
    <comment>Compline campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="compline"/>
    <glob pattern="*.compline"/>
    <!-- An SQLite file with Compline's application id. It outranks plain SQLite. -->
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="Cmpl"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
