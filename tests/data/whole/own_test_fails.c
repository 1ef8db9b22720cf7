// failed: exit
// exit status 4
int main() { return 4; }
