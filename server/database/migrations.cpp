// To change the schema, add a migration at the end of the list, and describe the change in
// docs/file-formats.md. A migration that has been released never changes.

#include "server/database/migrations.hpp"

#include <fmt/core.h>

#include "platform/clock.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// In these, {serial} and {keyed} stand for those parts of Connection::Dialect.
using Statements = std::vector<std::string_view>;

const Statements first_schema{
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) {keyed}",

    "CREATE TABLE rooms (name TEXT PRIMARY KEY, place BIGINT NOT NULL, settings TEXT NOT NULL) {keyed}",

    R"(CREATE TABLE used_tokens (serial TEXT PRIMARY KEY, client TEXT NOT NULL,
         expires_unix_s BIGINT NOT NULL) {keyed})",
    "CREATE INDEX used_tokens_by_expiry ON used_tokens (expires_unix_s)",

    R"(CREATE TABLE sanctions (id BIGINT PRIMARY KEY, kind TEXT NOT NULL, player TEXT, account TEXT, address TEXT,
         name TEXT NOT NULL, reason TEXT NOT NULL, made_unix_s BIGINT, expires_unix_s BIGINT, ended_unix_s BIGINT)
         {keyed})",
    "CREATE INDEX sanctions_by_account ON sanctions (account)",

    "CREATE TABLE roles (account TEXT PRIMARY KEY, role TEXT NOT NULL, name TEXT NOT NULL) {keyed}",

    R"(CREATE TABLE seats (id TEXT, name TEXT, account TEXT NOT NULL, look TEXT NOT NULL, folded_look TEXT NOT NULL,
         folded_name TEXT NOT NULL, room TEXT NOT NULL, address TEXT, visits BIGINT NOT NULL,
         first_seen_unix_s BIGINT NOT NULL, last_seen_unix_s BIGINT NOT NULL, PRIMARY KEY (id, name)))",
    "CREATE INDEX seats_by_account ON seats (account)",
    "CREATE INDEX seats_by_look ON seats (look)",
    "CREATE INDEX seats_by_folded_look ON seats (folded_look)",
    "CREATE INDEX seats_by_time ON seats (last_seen_unix_s)",
    "CREATE INDEX seats_with_address ON seats (last_seen_unix_s) WHERE address IS NOT NULL",

    R"(CREATE TABLE chat (serial {serial}, unix_s BIGINT NOT NULL, room TEXT NOT NULL, account TEXT NOT NULL,
         name TEXT NOT NULL, text TEXT NOT NULL, folded_text TEXT NOT NULL, to_team BIGINT NOT NULL))",
    "CREATE INDEX chat_by_time ON chat (unix_s)",
    "CREATE INDEX chat_by_room ON chat (room, serial)",
    "CREATE INDEX chat_by_account ON chat (account, serial)",

    R"(CREATE TABLE admin_log (serial {serial}, unix_s BIGINT NOT NULL, address TEXT, method TEXT NOT NULL,
         route TEXT NOT NULL, path TEXT NOT NULL, body TEXT NOT NULL, status BIGINT NOT NULL, account TEXT,
         names_address BIGINT NOT NULL, moderator TEXT))",
    "CREATE INDEX admin_log_by_moderator ON admin_log (moderator) WHERE moderator IS NOT NULL",
    "CREATE INDEX admin_log_with_address ON admin_log (unix_s) WHERE address IS NOT NULL",
    "CREATE INDEX admin_log_by_account ON admin_log (account) WHERE account IS NOT NULL",

    "CREATE TABLE profiles (account TEXT PRIMARY KEY, fields TEXT NOT NULL, changed_unix_s BIGINT NOT NULL)",
    R"(CREATE TABLE stints (account TEXT, id BIGINT, tick BIGINT NOT NULL, base TEXT NOT NULL, value TEXT NOT NULL,
         closed_unix_s BIGINT, PRIMARY KEY (account, id)))",
    "CREATE INDEX stints_by_closing ON stints (closed_unix_s)",

    R"(CREATE TABLE results (serial {serial}, id TEXT NOT NULL UNIQUE, room TEXT NOT NULL, map TEXT NOT NULL,
         mode TEXT NOT NULL, outcome TEXT, seconds DOUBLE PRECISION NOT NULL, ended_unix_s BIGINT NOT NULL,
         from_save BIGINT NOT NULL, teams TEXT NOT NULL, recording TEXT, first_tick BIGINT NOT NULL,
         last_tick BIGINT NOT NULL, map_version BIGINT NOT NULL DEFAULT 1))",
    R"(CREATE TABLE map_versions (map TEXT, hash TEXT, version BIGINT NOT NULL, PRIMARY KEY (map, hash))
         {keyed})",
    // Each choice of filters has an index, or one that few results pass would read them all.
    "CREATE INDEX results_by_room ON results (room, serial)",
    "CREATE INDEX results_by_map ON results (map, serial)",
    "CREATE INDEX results_by_mode ON results (mode, serial)",
    "CREATE INDEX results_by_room_map ON results (room, map, serial)",
    "CREATE INDEX results_by_room_mode ON results (room, mode, serial)",
    "CREATE INDEX results_by_map_mode ON results (map, mode, serial)",
    "CREATE INDEX results_by_room_map_mode ON results (room, map, mode, serial)",
    R"(CREATE TABLE result_players (result BIGINT, place BIGINT, name TEXT NOT NULL, account TEXT,
         bot BIGINT NOT NULL, team TEXT, score BIGINT NOT NULL, figures TEXT NOT NULL, PRIMARY KEY (result, place))
         {keyed})",
    "CREATE INDEX result_players_by_account ON result_players (account, result) WHERE account IS NOT NULL",

    "CREATE TABLE boards (serial {serial}, definition TEXT NOT NULL UNIQUE, last_result BIGINT NOT NULL)",
    R"(CREATE TABLE standings (account TEXT, board BIGINT, map TEXT, name TEXT NOT NULL,
         sort_value DOUBLE PRECISION NOT NULL, result BIGINT NOT NULL, PRIMARY KEY (account, board, map)) {keyed})",
    "CREATE INDEX standings_in_order ON standings (board, map, sort_value, result, account, name)",

    R"(CREATE TABLE deliveries (receiver TEXT, result BIGINT, attempts BIGINT NOT NULL, due_unix_s BIGINT NOT NULL,
         PRIMARY KEY (receiver, result)) {keyed})",
    "CREATE INDEX deliveries_in_turn ON deliveries (receiver, attempts, result, due_unix_s)",
};

const Statements first_fleet_schema{
    R"(CREATE TABLE servers (id TEXT PRIMARY KEY, address TEXT NOT NULL, page_url TEXT NOT NULL,
         lease_until TIMESTAMPTZ NOT NULL, has_stopped BOOLEAN NOT NULL DEFAULT false, revision BIGINT NOT NULL DEFAULT 0,
         admits BOOLEAN NOT NULL, clients BIGINT NOT NULL, free_connections BIGINT NOT NULL))",

    "CREATE SEQUENCE fences",
    "CREATE TABLE revoked_fences (fence BIGINT PRIMARY KEY)",
    R"(CREATE TABLE directory (key TEXT PRIMARY KEY, name TEXT NOT NULL, settings TEXT NOT NULL, is_lasting BOOLEAN NOT NULL,
         server TEXT, fence BIGINT NOT NULL DEFAULT nextval('fences'), strikes BIGINT NOT NULL DEFAULT 0,
         listing TEXT, is_listed BOOLEAN NOT NULL DEFAULT false, free_places BIGINT NOT NULL DEFAULT 0,
         asks_password BOOLEAN NOT NULL DEFAULT false, seats TEXT[] NOT NULL DEFAULT ARRAY[]::TEXT[],
         spectators TEXT NOT NULL DEFAULT '[]',
         heir TEXT, move_step BIGINT NOT NULL DEFAULT 0, move_since TIMESTAMPTZ, move_problem TEXT))",
    "CREATE INDEX directory_by_server ON directory (server)",
    "CREATE INDEX directory_by_heir ON directory (heir) WHERE heir IS NOT NULL",
    "CREATE INDEX directory_by_seat ON directory USING GIN (seats)",

    R"(CREATE TABLE journal (room TEXT, fence BIGINT, file BIGINT, start BIGINT, bytes BYTEA NOT NULL,
         PRIMARY KEY (room, fence, file, start)))",
    R"(CREATE TABLE saves (name TEXT PRIMARY KEY, bytes BYTEA NOT NULL, saved_unix_s BIGINT NOT NULL,
         room TEXT, map TEXT))",

    // Each server watches this number, and reads the two tables again when it changes.
    "INSERT INTO facts (name, value) VALUES ('moderation revision', '0')",
    R"(CREATE FUNCTION note_moderation() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
         UPDATE facts SET value = txid_current() WHERE name = 'moderation revision' AND value <> txid_current()::TEXT;
         RETURN NULL; END $$)",
    R"(CREATE TRIGGER changes AFTER INSERT OR UPDATE OR DELETE ON sanctions FOR EACH ROW
         EXECUTE FUNCTION note_moderation())",
    R"(CREATE TRIGGER changes AFTER INSERT OR UPDATE OR DELETE ON roles FOR EACH ROW
         EXECUTE FUNCTION note_moderation())",
};

struct Migration {
  const Statements& of_every_database;
  const Statements& of_fleet;
};

// A migration's number is its place here, from 1.
const std::vector<Migration> all_migrations{{first_schema, first_fleet_schema}};

}  // namespace

void migrate(Connection& connection) {
  connection.run(
      "CREATE TABLE IF NOT EXISTS migrations (number BIGINT PRIMARY KEY, applied_unix_s BIGINT NOT NULL)");
  const std::int64_t last = connection.value("SELECT max(number) FROM migrations").number();
  if (last > std::ssize(all_migrations)) {
    throw InputError(
        fmt::format("the database has schema {}, from a later release, and this server knows only up to {}: "
                    "update the server",
                    last, all_migrations.size()));
  }
  const Connection::Dialect dialect = connection.dialect();
  for (std::int64_t number = std::max<std::int64_t>(last, 0) + 1; number <= std::ssize(all_migrations);
       ++number) {
    run_in_transaction(connection, [&](Connection& /*same*/) {
      const Migration& migration = all_migrations[number - 1];
      Statements statements = migration.of_every_database;
      if (dialect.is_shared)
        statements.insert(statements.end(), migration.of_fleet.begin(), migration.of_fleet.end());
      for (const std::string_view statement : statements) {
        connection.run(fmt::format(fmt::runtime(statement), fmt::arg("serial", dialect.serial_key),
                                   fmt::arg("keyed", dialect.keyed_table)));
      }
      connection.run("INSERT INTO migrations (number, applied_unix_s) VALUES ($1, $2)",
                     {number, unix_time_s()});
    });
  }
}

}  // namespace mastaba
