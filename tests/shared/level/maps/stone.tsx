<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="stone.png" width="64" height="32"/>
 <tile id="0" type="solid"/>
 <tile id="2" type="light">
  <properties>
   <property name="radius" type="float" value="2.5"/>
  </properties>
 </tile>
</tileset>
