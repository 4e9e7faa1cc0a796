#pragma once

#include <list>

#include "mastaba/sim/game.hpp"
#include "net/protocol/ranking.hpp"
#include "server/database/database.hpp"
#include "server/database/matches/deliveries.hpp"
#include "server/database/matches/match_report.hpp"
#include "server/database/spool.hpp"
#include "server/storage/archive.hpp"
#include "text/formats/json.hpp"

namespace mastaba {

// Whether a write under that fencing number comes too late.
bool is_fenced_off(Connection& connection, std::int64_t fence);

// Takes rooms' reports by way of the spool into the database. A report may come any number of times: a match
// has one result, and each stint's gains count once.
class MatchStore final : public MatchSink {
 public:
  // Past either of these, a report is dropped and counted.
  static constexpr std::size_t max_waiting_reports = 100'000;
  static constexpr std::size_t max_waiting_bytes = std::size_t{128} << 20;

  struct Stats {
    std::atomic<std::uint64_t> results = 0;
    std::atomic<std::uint64_t> waiting_reports = 0;
    std::atomic<std::uint64_t> waiting_requests = 0;
    std::atomic<std::uint64_t> lost_reports = 0;
    std::atomic<std::uint64_t> queued_reports = 0;    // so far
    std::atomic<std::uint64_t> finished_reports = 0;  // of those, and in their order
    std::atomic<std::uint64_t> fenced_reports = 0;
  };

  // Queues what the last server left in the spool. Each receiver gets a queue of the results from now on. The
  // archive and the database must have finished their jobs before it is destroyed.
  MatchStore(const Game& game, Database& database, Archive& archive, const std::filesystem::path& spool_file,
             const std::vector<std::string>& receivers, Log log);

  // In a fleet, a report carries its room's fencing number. Zero stands for none, and a negative one never
  // counts. Set it before the first tick.
  std::function<std::int64_t(const std::string& room)> fence_of;

  void submit(MatchReport report) override;
  bool is_stalled() const override { return database_.is_behind(Database::Lane::Matches); }
  std::future<Ranking> read_ranking(std::size_t board, const std::string& map, const LevelHash& map_hash,
                                    std::span<const PlayerId> accounts) override;
  // Returns when the reports so far are in the database's queue, and so come before any later job. Throws
  // DatabaseError if that takes too long.
  void wait_until_queued();

  std::list<DeliveryQueue>& deliveries() { return deliveries_; }
  const Stats& stats() const { return stats_; }

 private:
  struct Job;

  void queue(const std::shared_ptr<Job>& job);
  void store(Connection& connection, Job& job);
  // Returns a warning, or nothing.
  std::string store_shares(Connection& connection, const Json& report, bool was_finished);
  void finish(Job& job);

  const Game& game_;
  Database& database_;
  Archive& archive_;
  const Log log_;
  Spool spool_;
  std::list<DeliveryQueue> deliveries_;
  Stats stats_;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<bool> is_dropping_ = false;
};

}  // namespace mastaba
