bool rill_works(const char* icosahedron);

int main() { return rill_works("models/samples/icosahedron.ply") ? 0 : 1; }
