<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="map_tiles.png" width="64" height="16"/>
 <tile id="3">
  <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="500"/></animation>
 </tile>
</tileset>
