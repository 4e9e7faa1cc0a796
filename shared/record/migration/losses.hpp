#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "mastaba/sim/ids.hpp"
#include "sim/map/quoted_name.hpp"

namespace mastaba {

// What a match loses on its way to another build or tuning. Equal losses make one sentence.
class Losses {
 public:
  // In the order in which they are listed.
  enum class Topic : std::uint8_t { Entities, Components, States, Fields, Values, Tuning };

  static constexpr std::size_t max_sentences_on_topic = 8;

  // Reads "CAUSE, so 3 entities EFFECT." An entity's losses must be added one after the other, or it counts
  // twice.
  void add(Topic topic, std::string cause, std::string effect, EntityId entity);
  // Reads "STATEMENT."
  void add(Topic topic, std::string statement);

  // Each topic's losses beyond its limit are counted in one further sentence.
  std::vector<std::string> sentences() const;

 private:
  struct Tally {
    std::size_t entities = 0;
    EntityId last;
  };

  std::map<Topic, std::map<std::pair<std::string, std::string>, Tally>> topics_;
};

}  // namespace mastaba
