#include "net/session/level_loader.hpp"

#include "net/session/server_rules.hpp"

namespace mastaba {

bool LevelLoader::receive(const wire::Welcome& welcome, ServerConnection& connection) {
  LevelHash hash;
  if (welcome.level_hash()->size() != hash.bytes.size() || !is_valid_tick(welcome.tick())) return false;
  std::copy_n(welcome.level_hash()->data(), hash.bytes.size(), hash.bytes.begin());
  epoch_.number = welcome.epoch();
  epoch_.first_tick = welcome.tick();
  epoch_.rules = cache_->rules(bytes_of(*welcome.description()));

  if (auto known = cache_->find(hash, welcome.level_name()->string_view(), epoch_.rules->tuning())) {
    epoch_.stage = std::move(known);
    downloading_.reset();
  } else {
    downloading_ = hash;
    connection.send(wire::Type::LevelRequest, wire::CreateLevelRequest, epoch_.number);
  }
  return true;
}

bool LevelLoader::receive(const wire::LevelData& level) {
  if (!downloading_) return false;
  epoch_.stage = cache_->add(*downloading_, bytes_of(*level.bytes()), epoch_.rules->tuning());
  downloading_.reset();
  return true;
}

}  // namespace mastaba
