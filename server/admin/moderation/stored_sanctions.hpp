#pragma once

#include "server/access/sanctions.hpp"
#include "server/database/connection.hpp"
#include "text/formats/json.hpp"

// The table of bans and mutes. One that has been lifted, replaced or has expired stays in it as history.

namespace mastaba {

struct StoredSanctions {
  std::vector<Sanction> standing;
  std::int64_t last_id = 0;  // no id is given twice
};

// In a fleet, ids from this one on are not counted.
constexpr std::int64_t least_random_sanction_id = 1'000'000'000;

StoredSanctions read_sanctions(Connection& connection);
// For a fleet, whose servers cannot each count by themselves.
std::int64_t take_sanction_id(Connection& connection);
// Adds it, or changes the one with its id.
void store_sanction(Connection& connection, const Sanction& sanction, std::optional<std::int64_t> now_unix_s);
void end_sanction(Connection& connection, std::int64_t id, std::int64_t now_unix_s);
// All that the account has had, the latest first.
Json sanction_history(Connection& connection, PlayerId account);

// Takes the text of bans.json. Throws InputError.
void import_sanctions_file(Connection& connection, const std::string& text);

// "bans" or "mutes".
const char* list_name(Sanction::Kind kind);
Json sanction_json(const Sanction& sanction);

}  // namespace mastaba
