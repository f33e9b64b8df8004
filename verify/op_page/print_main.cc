#include <iostream>

#include "verify/op_page/op_page.h"

int main() { std::cout << tileproof::OpPage(); }
