#include "tests/support/suites.h"

#include <QTest>
#include <QTextStream>

#include <map>

namespace rollscope::testing {
namespace {

std::map<QString, SuiteFactory>& suites()
{
    static std::map<QString, SuiteFactory> registered;
    return registered;
}

} // namespace

bool registerSuite(const char* name, SuiteFactory factory)
{
    return suites().emplace(name, factory).second;
}

int runSuites(QStringList arguments)
{
    if (arguments.value(1) == "--list-suites") {
        QTextStream out(stdout);
        for (const auto& [name, factory] : suites()) {
            out << name << '\n';
        }
        return 0;
    }
    if (arguments.size() > 1 && suites().contains(arguments[1])) {
        const SuiteFactory factory = suites().at(arguments.takeAt(1));
        return QTest::qExec(factory().get(), arguments);
    }
    int failures = 0;
    for (const auto& [name, factory] : suites()) {
        failures += QTest::qExec(factory().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}

} // namespace rollscope::testing
