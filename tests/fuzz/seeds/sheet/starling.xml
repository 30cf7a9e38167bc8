<TextureAtlas imagePath="panel.png">
<SubTexture name="walk1" x="0" y="0" width="8" height="10" frameX="-1" frameY="-2" frameWidth="12" frameHeight="12"/>
<SubTexture name="walk2" x="8" y="8" width="10" height="8" rotated="true" pivotX="4" pivotY="4"/>
</TextureAtlas>
