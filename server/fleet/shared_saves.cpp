#include "server/fleet/shared_saves.hpp"

#include "platform/clock.hpp"
#include "record/file_encoder.hpp"
#include "server/fleet/postgres/postgres_connection.hpp"

namespace mastaba {

void insert_save(Connection& connection, const SaveListing& listing, std::string_view bytes) {
  connection.run(
      "INSERT INTO saves (name, bytes, saved_unix_s, room, map) VALUES ($1, decode($2, 'base64'), $3, $4, "
      "$5)",
      {listing.name, base64_of(bytes), listing.saved_unix_s, listing.room_id, listing.map});
}

void SharedSaves::store(const Checkpoint& room, std::string_view name) {
  const Buffer file = encode_save(room);
  const SaveListing listing{Saves::name_to_write(name), file.size(), unix_time_s(), room.room.name,
                            room.stage->level().name};
  const SqlRow names{listing.name, listing.name + std::string(Saves::previous_suffix)};
  database_.call([&](Connection& connection) {
    connection.run("DELETE FROM saves WHERE name = $2 AND EXISTS (SELECT 1 FROM saves WHERE name = $1)",
                   names);
    connection.run("UPDATE saves SET name = $2 WHERE name = $1", names);
    insert_save(connection, listing, {reinterpret_cast<const char*>(file.data()), file.size()});
  });
}

std::optional<Resumption> SharedSaves::find(std::string_view name) {
  const std::string plain_name = Saves::name_to_read(name);
  const SqlValue text = database_.call([&](Connection& connection) {
    return connection.value("SELECT encode(bytes, 'base64') FROM saves WHERE name = $1", {plain_name});
  });
  if (text.is_null()) return std::nullopt;
  return resume_from(game_, Recording(bytes_of_base64(text.text())));
}

std::vector<SaveListing> SharedSaves::list() {
  const SqlRows rows = database_.call([](Connection& connection) {
    return connection.run(
        R"(SELECT name, length(bytes), saved_unix_s, room, map FROM saves ORDER BY name COLLATE "C")");
  });
  const auto text_of = [](const SqlValue& value) {
    return value.is_null() ? std::nullopt : std::optional(value.text());
  };
  std::vector<SaveListing> saves;
  for (const SqlRow& row : rows)
    saves.push_back({row[0].text(), static_cast<std::uintmax_t>(row[1].number()), row[2].number(),
                     text_of(row[3]), text_of(row[4])});
  return saves;
}

}  // namespace mastaba
