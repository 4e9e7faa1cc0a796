#pragma once

#include <memory>

#include "mastaba/client/presenter.hpp"

namespace tomb {

std::unique_ptr<mastaba::Presenter> make_presenter();

}  // namespace tomb
