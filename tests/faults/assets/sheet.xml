<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="$ball.png">
 <SubTexture name="a" x="2" y="2" width="9" height="9" pivotX="1.5" pivotY="2.5"/>
</TextureAtlas>
