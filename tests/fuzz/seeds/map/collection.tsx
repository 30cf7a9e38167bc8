<tileset name="things" tilewidth="24" tileheight="24" objectalignment="top">
<tileoffset x="2" y="-2"/>
<tile id="0" class="coin"><image source="ball.png"/></tile>
<tile id="1" x="4" y="4" width="8" height="8"><image source="panel.png"/></tile>
<tile id="2"><image source="tiles.png"/><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="20"/></animation></tile>
<tile id="3"><image source="ball.png"/><properties><property name="tint" type="color" value="#ff0000"/></properties></tile>
</tileset>
