#include "app/files/add_cluster.h"

#include "app/document/sources.h"
#include "app/files/banner.h"
#include "model/edit/cluster_dump.h"

#include <QFileDialog>

namespace rollscope {

QAction* addClusterAction(OpenDocument& document, Banner& banner)
{
    auto* action = new QAction("Add &Cluster…", &banner);
    QObject::connect(action, &QAction::triggered, &document, [&document, &banner] {
        const QString path = QFileDialog::getOpenFileName(
            banner.window(), "Add a Cluster: the output of kubectl get nodes,pods -A -o yaml", {},
            "Cluster dumps (*.yaml *.yml *.json);;All files (*)");
        if (path.isEmpty()) {
            return;
        }
        try {
            document.apply(withClusterDump(document.document(), readSources({path}).front()),
                           {.description = "Add Cluster"});
        } catch (const InputError& error) {
            banner.showFailure("The cluster was not added.", error.what());
        } catch (const std::bad_alloc&) {
            banner.showFailure("The cluster was not added.", "There is not enough memory for it.");
        }
    });
    return action;
}

} // namespace rollscope
