#include <iostream>
#include <mastaba/testing.hpp>

#include "orchard.hpp"

int main() {
  const std::vector<std::string> problems = mastaba::check_rules(orchard::game(), orchard::bots());
  for (const std::string& problem : problems) std::cerr << problem << '\n';
  return problems.empty() ? 0 : 1;
}
