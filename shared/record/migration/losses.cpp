#include "record/migration/losses.hpp"

#include <fmt/format.h>

#include <array>

namespace mastaba {

void Losses::add(Topic topic, std::string cause, std::string effect, EntityId entity) {
  Tally& tally = topics_[topic][{std::move(cause), std::move(effect)}];
  if (tally.last != entity) ++tally.entities;
  tally.last = entity;
}

void Losses::add(Topic topic, std::string statement) {
  topics_[topic].try_emplace({std::move(statement), ""});
}

std::vector<std::string> Losses::sentences() const {
  constexpr std::array topic_names{"entities", "components", "states", "fields", "values", "tuning keys"};
  std::vector<std::string> all;
  for (const auto& [topic, losses] : topics_) {
    std::size_t listed = 0;
    for (const auto& [words, tally] : losses) {
      if (listed == max_sentences_on_topic) break;
      const auto& [cause, effect] = words;
      const std::string_view noun = tally.entities == 1 ? "entity" : "entities";
      all.push_back(effect.empty() ? cause + "."
                                   : fmt::format("{}, so {} {} {}.", cause, tally.entities, noun, effect));
      ++listed;
    }
    if (listed == losses.size()) continue;
    all.push_back(fmt::format("The list leaves out {} more of the losses of {}.", losses.size() - listed,
                              topic_names.at(static_cast<std::size_t>(topic))));
  }
  return all;
}

}  // namespace mastaba
