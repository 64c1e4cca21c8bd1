#include "model/kubernetes/cluster/object_store.h"
#include "tests/support/suites.h"

#include <QTest>

#include <memory>
#include <string>
#include <vector>

using namespace rollscope;
using namespace rollscope::kubernetes;

namespace {

template <typename Kind>
std::shared_ptr<Kind> storedObject(const std::string& name)
{
    auto object = std::make_shared<Kind>();
    object->meta.name = name;
    object->meta.namespaceName = "shop";
    return object;
}

Object storedService(const std::string& name, const Labels& selector)
{
    auto service = storedObject<Service>(name);
    service->selector = selector;
    return service;
}

QStringList servicesInStore(const ObjectStore& store, const Labels& labels)
{
    PodTemplate pod;
    pod.namespaceName = "shop";
    pod.labels = labels;
    QStringList names;
    for (const auto& service : store.servicesSelecting(pod)) {
        names << QString::fromStdString(service->meta.name);
    }
    return names;
}

} // namespace

class TestObjectStore : public QObject {
    Q_OBJECT

private slots:
    void servicesAreFoundInOrderByTheirLatestSelector()
    {
        ObjectStore store;
        store.put(storedService("web", {{"app", "web"}, {"slot", "blue"}}));
        store.put(storedService("all", {{"app", "web"}}));
        store.put(storedService("external", {}));
        const ObjectStore before = store;
        store.put(storedService("web", {{"app", "web"}, {"slot", "green"}}));

        const Labels blue{{"app", "web"}, {"slot", "blue"}};
        const Labels green{{"app", "web"}, {"slot", "green"}};
        QCOMPARE(servicesInStore(before, blue), QStringList({"web", "all"}));
        QCOMPARE(servicesInStore(store, blue), QStringList({"all"}));
        QCOMPARE(servicesInStore(store, green), QStringList({"web", "all"}));
        QCOMPARE(store.size(), 3U);
    }

    void erasingAPodLeavesTheOthers()
    {
        ObjectStore store;
        for (const char* name : {"a", "b", "c"}) {
            store.put(storedObject<BarePod>(name));
            store.put(storedObject<ConfigMap>(name));
        }
        const ObjectStore before = store;
        store.eraseBarePod("a", "shop");

        QVERIFY(store.find<BarePod>("a", "shop") == nullptr);
        QVERIFY(store.find<BarePod>("c", "default") == nullptr);
        QVERIFY(before.find<BarePod>("a", "shop") != nullptr);
        QCOMPARE(store.find<BarePod>("c", "shop"), before.find<BarePod>("c", "shop"));
        QCOMPARE(store.find<ConfigMap>("c", "shop"), before.find<ConfigMap>("c", "shop"));
    }
};

ROLLSCOPE_SUITE(TestObjectStore)
#include "object_store_test.moc"
