<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="island" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="island.png" width="128" height="64"/>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="400"/>
   <frame tileid="6" duration="400"/>
   <frame tileid="7" duration="400"/>
   <frame tileid="6" duration="400"/>
  </animation>
 </tile>
 <tile id="23">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
