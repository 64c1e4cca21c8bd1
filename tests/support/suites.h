#pragma once

#include "model/base/layers.h"

#include <QObject>
#include <QStringList>

#include <memory>

namespace rollscope::testing {

using namespace teaching;

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* name, SuiteFactory factory);

/// Runs every suite, or only the one that the first argument names. The rest go to Qt Test.
/// With `--list-suites` it prints their names, for CTest.
int runSuites(QStringList arguments);

} // namespace rollscope::testing

/// Adds a Qt Test class to the executable that it is compiled into.
#define ROLLSCOPE_SUITE(Suite)                                                                     \
    static const bool registered##Suite = rollscope::testing::registerSuite(                       \
        #Suite, []() -> std::unique_ptr<QObject> { return std::make_unique<Suite>(); });
