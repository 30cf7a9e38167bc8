// See scatter.vert.

flat in uvec4 written;

out uvec4 cell;

void main()
{
    cell = written;
}
