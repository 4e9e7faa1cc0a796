#include "bots/tomb/bots.hpp"
#include "mastaba/programs.hpp"
#include "tomb/tomb.hpp"

int main(int argc, char** argv) { return mastaba::run_bots(argc, argv, tomb::game(), tomb::bots()); }
