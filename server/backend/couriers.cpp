#include "server/backend/couriers.hpp"

namespace mastaba {

// The database keeps each backlog under these names.
std::vector<std::string> receivers_of(const LayeredSettings& server, const backend::Hooks& hooks) {
  std::vector<std::string> receivers;
  if (webhook_options_of(server, {})) receivers.emplace_back("webhook");
  if (hooks.match_ended) receivers.emplace_back("hook");
  return receivers;
}

std::list<Courier> start_couriers(const LayeredSettings& server, const backend::Hooks& hooks, Store& store,
                                  const std::filesystem::path& data_folder, const Log& log) {
  std::list<Courier> couriers;
  for (DeliveryQueue& queue : store.matches().deliveries()) {
    Courier::Deliver deliver = delivery_to(hooks);
    if (queue.receiver() == "webhook")
      deliver = std::bind_front(&Webhook::post,
                                std::make_shared<Webhook>(webhook_options_of(server, data_folder).value()));
    couriers.emplace_back(store.database(), queue, std::move(deliver), log);
  }
  return couriers;
}

}  // namespace mastaba
