<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tomb" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="tomb.png" width="64" height="16"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="one_way"/>
 <tile id="2" type="spikes"/>
 <tile id="3" type="updraft"/>
</tileset>
