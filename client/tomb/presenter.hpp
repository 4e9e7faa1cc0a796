#pragma once

#include <memory>

#include "mastaba/client/presenter.hpp"

namespace tomb::client {

std::unique_ptr<mastaba::Presenter> make_presenter();

}  // namespace tomb::client
