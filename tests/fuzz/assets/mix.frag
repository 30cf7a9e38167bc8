uniform vec2 amounts[2];
uniform int steps;
uniform sampler2D other;

vec4 shade(vec2 uv, vec4 color)
{
    return texture(other, uv + amounts[1]) * color * float(steps);
}
