#pragma once

#include "server/database/database.hpp"
#include "server/storage/saves.hpp"

namespace mastaba {

// The saves of a fleet, in its database. Everything also throws DatabaseError.
class SharedSaves final : public SaveStore {
 public:
  SharedSaves(const Game& game, Database& database) : game_(game), database_(database) {}

  void store(const Checkpoint& room, std::string_view name) override;
  std::optional<Resumption> find(std::string_view name) override;
  std::vector<SaveListing> list() override;

 private:
  const Game& game_;
  Database& database_;
};

// The name must be free.
void insert_save(Connection& connection, const SaveListing& listing, std::string_view bytes);

}  // namespace mastaba
