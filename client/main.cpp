#include "bots/tomb/bots.hpp"
#include "client/tomb/presenter.hpp"
#include "mastaba/programs.hpp"
#include "tomb/tomb.hpp"

int main(int argc, char** argv) {
  return mastaba::run_client(argc, argv, tomb::game(), tomb::bots(), *tomb::client::make_presenter());
}
