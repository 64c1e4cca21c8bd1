# What record_validation.py varies and sends to a real API server. A `container` or a `pod` is part
# of a Deployment. Samples that the server refuses are recorded as they are, and not varied.
apiVersion: v1
kind: Samples
metadata: {name: samples}
container:
  - env:
      - {name: A, value: b}
      - {name: B, valueFrom: {secretKeyRef: {name: s, key: k, optional: true}}}
      - {name: C, valueFrom: {configMapKeyRef: {name: c, key: k.txt}}}
  - env: [{name: A, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.podIP}}}]
  - env: [{name: my.var-1, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}]
  - env: [{name: A, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['A.b/c']"}}}]
  - env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}]
  - env: [{name: A, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1Mi}}}]
  - env: [{name: A=B}]
  - env: [{name: A, valueFrom: {fileKeyRef: {volumeName: v, path: p, key: K}}}]
  - envFrom: [{prefix: P_, configMapRef: {name: c}}, {secretRef: {name: s}}]
  - {name: app, image: app, imagePullPolicy: Always, command: [sh], args: [-c], workingDir: /, tty: true}
  - {terminationMessagePolicy: FallbackToLogsOnError, terminationMessagePath: /x}
  - ports: [{name: http, containerPort: 80, hostPort: 8080, protocol: TCP, hostIP: 10.0.0.1}]
  - livenessProbe:
      httpGet: {path: /, port: 80, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: "1"}]}
      terminationGracePeriodSeconds: 5
      periodSeconds: 5
      successThreshold: 1
  - readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: X_Probe, value: a}]}}
  - readinessProbe: {grpc: {port: 90, service: s}, successThreshold: 2}
  - {startupProbe: {tcpSocket: {port: 80}}, livenessProbe: {exec: {command: [cat]}}}
  - lifecycle: {postStart: {exec: {command: [sh]}}, preStop: {sleep: {seconds: 5}}}
  - lifecycle: {postStart: {sleep: {seconds: 5}}, preStop: {httpGet: {port: http, scheme: HTTP}}}
  - lifecycle: {postStart: {httpGet: {port: 80}}, preStop: {tcpSocket: {port: 80}}}
  - resources: {requests: {cpu: 100m, memory: 1Gi}, limits: {cpu: 1, nvidia.com/gpu: 1}}
  - resources: {limits: {memory: 1Gi, hugepages-2Mi: 4Mi}}
  - resources: {limits: {nvidia.com/g pu: 1}}
  - resources: {limits: {memory: 1GB}}
  - resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
  - securityContext:
      runAsUser: 1000
      runAsGroup: 1000
      runAsNonRoot: true
      procMount: Default
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL], add: [NET_ADMIN]}
      seccompProfile: {type: RuntimeDefault}
      appArmorProfile: {type: Localhost, localhostProfile: p}
  - securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}
  - securityContext: {seccompProfile: {type: Localhost, localhostProfile: a/p.json}}
  - securityContext: {fsGroup: 1}
pod:
  - volumes: [{name: v, emptyDir: {medium: Memory, sizeLimit: 1Gi}}]
    containers:
      - {name: app, image: app, volumeMounts: [{name: v, mountPath: /a, subPath: a, mountPropagation: None}]}
  - volumes: [{name: v}]
    containers:
      - name: app
        image: app
        volumeMounts: [{name: v, mountPath: /a, subPathExpr: $(A), readOnly: true, recursiveReadOnly: Enabled}]
  - volumes: [{name: v, persistentVolumeClaim: {claimName: c}}]
    containers: [{name: app, image: app, volumeDevices: [{name: v, devicePath: /dev/x}]}]
  - volumes: [{name: v, configMap: {name: c, defaultMode: 420, items: [{key: k, path: a/b, mode: 256}]}}]
  - volumes: [{name: v, secret: {secretName: s, defaultMode: 420, items: [{key: k, path: a}]}}]
  - volumes: [{name: v, hostPath: {path: /var, type: Directory}}, {name: w, nfs: {server: s, path: /e}}]
  - volumes:
      - name: v
        downwardAPI:
          items:
            - {path: a, fieldRef: {fieldPath: metadata.labels}}
            - {path: b, resourceFieldRef: {containerName: app, resource: limits.cpu}}
  - volumes:
      - name: v
        projected:
          defaultMode: 420
          sources:
            - serviceAccountToken: {path: token, expirationSeconds: 3600}
            - configMap: {name: c, items: [{key: k, path: a}]}
            - secret: {name: s, items: [{key: k, path: b}]}
            - downwardAPI: {items: [{path: c, fieldRef: {fieldPath: metadata.name}}]}
  - volumes: [{name: v, csi: {driver: a.b.io, volumeAttributes: {a: b}, nodePublishSecretRef: {name: s}}}]
  - volumes:
      - name: v
        ephemeral:
          volumeClaimTemplate:
            metadata: {labels: {a: b}}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - volumes: [{name: v, awsElasticBlockStore: {volumeID: a}}, {name: w, azureFile: {secretName: s, shareName: s}}]
  - initContainers: [{name: init, image: a, restartPolicy: Always, env: [{name: A}]}]
  - initContainers: [{name: init, image: a, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]
  - initContainers: [{name: init, image: a, ports: [{containerPort: 1, hostPort: 1}, {containerPort: 2, hostPort: 1}]}]
  - resources: {limits: {memory: 1Gi, hugepages-2Mi: 4Mi}}
    containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 4Mi}}}]
  - ephemeralContainers: [{name: debug, image: a}]
  - {serviceAccountName: a, priorityClassName: a, runtimeClassName: a, schedulerName: a, nodeName: a}
  - {serviceAccount: a, preemptionPolicy: Never, restartPolicy: Always, terminationGracePeriodSeconds: 5}
  - {imagePullSecrets: [{name: a}], readinessGates: [{conditionType: a.io/b}], schedulingGates: [{name: a}]}
  - {hostname: a, subdomain: a, hostAliases: [{ip: 10.0.0.1, hostnames: [a.b]}], dnsPolicy: Default}
  - dnsPolicy: None
    dnsConfig: {nameservers: [1.1.1.1], searches: [a.b., _a.b], options: [{name: ndots, value: "2"}]}
  - dnsConfig: {nameservers: [1.1.1.1, 1.1.1.2, 1.1.1.3, 1.1.1.4]}
  - {hostUsers: false, shareProcessNamespace: true, os: {name: linux}}
  - {hostNetwork: true, hostPID: true, hostIPC: true}
  - {os: {name: windows}, securityContext: {runAsNonRoot: true, windowsOptions: {runAsUserName: a}}}
  - securityContext:
      runAsUser: 1
      fsGroup: 1
      fsGroupChangePolicy: OnRootMismatch
      supplementalGroups: [1]
      supplementalGroupsPolicy: Strict
      seLinuxChangePolicy: Recursive
      sysctls: [{name: net.ipv4.ip_local_port_range, value: "1"}]
  - resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 2}}
    containers: [{name: app, image: app, resources: {requests: {cpu: 1}, limits: {cpu: 2}}}]
  - resources: {limits: {cpu: 2}}
    containers: [{name: app, image: app, resources: {requests: {cpu: 1}}}]
  - resources: {limits: {nvidia.com/gpu: 1}}
  - overhead: {cpu: 1}
  - resourceClaims: [{name: gpu, resourceClaimTemplateName: t}, {name: b, resourceClaimName: c}]
    containers: [{name: app, image: app, resources: {claims: [{name: gpu, request: a}]}}]
  - nodeSelector: {a: b}
    tolerations: [{key: a, operator: Equal, value: b, effect: NoExecute, tolerationSeconds: 5}, {operator: Exists}]
  - affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
            - matchExpressions: [{key: a, operator: In, values: [b]}, {key: c, operator: Gt, values: ["1"]}]
              matchFields: [{key: metadata.name, operator: In, values: [a]}]
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 1, preference: {matchExpressions: [{key: a, operator: In, values: [b]}]}}
  - affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: zone
            labelSelector: {matchExpressions: [{key: a, operator: In, values: [b]}]}
            namespaces: [a]
            matchLabelKeys: [b]
            mismatchLabelKeys: [c]
      podAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 1, podAffinityTerm: {topologyKey: zone, namespaceSelector: {matchLabels: {a: b}}}}
  - affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: zone, labelSelector: {matchLabels: {a: b}}, matchLabelKeys: [a]}
  - topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: zone
        whenUnsatisfiable: DoNotSchedule
        minDomains: 2
        nodeTaintsPolicy: Honor
        labelSelector: {matchLabels: {a: b}}
        matchLabelKeys: [b]
  - topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {a: b}}, matchLabelKeys: [a]}
object:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: a, labels: {a: b}, annotations: {a: b}, finalizers: [a.io/b]}
    spec: &workload
      selector: {matchLabels: {a: b}}
      template: &template
        metadata: {labels: {a: b}}
        spec: {containers: [{name: app, image: app}]}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: a}
    spec:
      replicas: 2
      minReadySeconds: 1
      progressDeadlineSeconds: 60
      revisionHistoryLimit: 1
      strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
      selector: {matchExpressions: [{key: a, operator: In, values: [b]}]}
      template:
        metadata:
          creationTimestamp: "2025-01-31T12:00:00Z"
          labels: {a: b}
          annotations:
            controller.kubernetes.io/pod-deletion-cost: "-5"
            container.apparmor.security.beta.kubernetes.io/app: runtime/default
            seccomp.security.alpha.kubernetes.io/pod: localhost/p
        spec: {containers: [{name: app, image: app}]}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: a}
    spec:
      selector: {matchLabels: {a: b}}
      template:
        metadata:
          labels: {a: b}
          annotations:
            container.apparmor.security.beta.kubernetes.io/app: localhost/p
            container.seccomp.security.alpha.kubernetes.io/app: runtime/default
            scheduler.alpha.kubernetes.io/tolerations: "[]"
        spec:
          containers:
            - name: app
              image: app
              securityContext:
                appArmorProfile: {type: Localhost, localhostProfile: p}
                seccompProfile: {type: RuntimeDefault}
  - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a}, spec: {<<: *workload, replicas: 1}}
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: a}
    spec: {<<: *workload, updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: a}
    spec:
      serviceName: a
      podManagementPolicy: Parallel
      ordinals: {start: 1}
      persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
      updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
      selector: {matchLabels: {a: b}}
      template:
        metadata: {labels: {a: b}}
        spec: {containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /d}]}]}
      volumeClaimTemplates:
        - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: a
      ownerReferences: [{apiVersion: batch/v1, kind: Job, name: a, uid: a, controller: true}]
    spec: {restartPolicy: Never, activeDeadlineSeconds: 5, containers: [{name: app, image: app}]}
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {podCIDR: 10.1.0.0/24, unschedulable: true, taints: [{key: a, value: b, effect: NoSchedule}]}
    status: {allocatable: {cpu: 4, pods: 110, nvidia.com/gpu: 8}}
  - apiVersion: v1
    kind: Service
    metadata: {name: a}
    spec:
      type: ClusterIP
      selector: {a: b}
      ports: [{name: a, port: 80, targetPort: http, appProtocol: http}, {name: b, port: 80, protocol: UDP}]
  - {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: None, selector: {a: b}}}
  - {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: ExternalName, externalName: a.b.}}
  - apiVersion: v1
    kind: Service
    metadata: {name: a}
    spec:
      type: NodePort
      ports: [{port: 80, targetPort: 8080, nodePort: 30080}]
      sessionAffinity: ClientIP
      sessionAffinityConfig: {clientIP: {timeoutSeconds: 60}}
      internalTrafficPolicy: Local
      trafficDistribution: PreferClose
      ipFamilies: [IPv4]
      ipFamilyPolicy: SingleStack
      externalIPs: [192.0.2.1]
  - apiVersion: v1
    kind: Service
    metadata: {name: a}
    spec:
      type: LoadBalancer
      ports: [{port: 80}]
      externalTrafficPolicy: Local
      healthCheckNodePort: 30090
      loadBalancerClass: a.io/b
      loadBalancerSourceRanges: [10.0.0.0/8]
      allocateLoadBalancerNodePorts: false
  - apiVersion: v1
    kind: Service
    metadata:
      name: a
      annotations:
        service.beta.kubernetes.io/load-balancer-source-ranges: 10.0.0.0/8, 192.0.2.0/24
        service.kubernetes.io/topology-mode: Auto
        service.kubernetes.io/topology-aware-hints: Auto
    spec: {type: LoadBalancer, ports: [{port: 80}]}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: a}
    spec:
      accessModes: [ReadWriteOncePod]
      resources: {requests: {storage: 1Pi}}
      storageClassName: a
      volumeMode: Block
      selector: {matchLabels: {a: b}}
      dataSource: {kind: PersistentVolumeClaim, name: b}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: a}
    spec:
      accessModes: [ReadWriteMany]
      resources: {requests: {storage: 1Gi}}
      dataSourceRef: {apiGroup: a.io, kind: Backup, name: b}
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: a}
    spec: {hard: {services: 1, requests.storage: 1Gi, count/jobs.batch: 1, requests.nvidia.com/gpu: 1}}
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {pods: 1}, scopes: [BestEffort]}}
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: a}
    spec:
      hard: {limits.cpu: 1}
      scopes: [NotBestEffort, Terminating]
      scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [a]}]}
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {scopes: [Terminating, NotTerminating]}}
  - apiVersion: v1
    kind: LimitRange
    metadata: {name: a}
    spec:
      limits:
        - type: Container
          min: {cpu: 100m}
          defaultRequest: {cpu: 500m, nvidia.com/gpu: 1}
          default: {cpu: 1, nvidia.com/gpu: 1}
          max: {cpu: 2}
          maxLimitRequestRatio: {cpu: 4}
        - {type: Pod, max: {memory: 1Gi}}
        - {type: PersistentVolumeClaim, min: {storage: 1Gi}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: a}
    spec: {minAvailable: 50%, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {a: b}}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {maxUnavailable: 1}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a.txt: b}, binaryData: {b: YQ==}, immutable: true}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a/b: c}}
  - {apiVersion: v1, kind: Secret, metadata: {name: a, labels: {a: b}}, data: {a: YQ==}, stringData: {b: c}}
  - {apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/tls, data: {tls.crt: YQ==, tls.key: YQ==}}
  - {apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/basic-auth, stringData: {username: a}}
  - apiVersion: v1
    kind: Secret
    metadata: {name: a}
    type: kubernetes.io/dockerconfigjson
    stringData: {.dockerconfigjson: "{}"}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a}, value: 1, preemptionPolicy: Never}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-a}, value: 1}
  - apiVersion: autoscaling/v1
    kind: HorizontalPodAutoscaler
    metadata: {name: a}
    spec:
      scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: a}
      minReplicas: 2
      maxReplicas: 3
      targetCPUUtilizationPercentage: 50
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: a}
    spec:
      scaleTargetRef: *target
      maxReplicas: 3
      metrics:
        - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}
        - {type: Pods, pods: {metric: {name: a}, target: {type: AverageValue, averageValue: 1k}}}
      behavior:
        scaleDown: {stabilizationWindowSeconds: 60, selectPolicy: Min, policies: [{type: Pods, value: 1, periodSeconds: 60}]}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: a}
    spec:
      scaleTargetRef: *target
      maxReplicas: 3
      metrics:
        - {type: External, external: {metric: {name: a}, target: {type: Value, value: 1}}}
        - {type: Object, object: {metric: {name: a}, describedObject: *target, target: {type: Value, value: 1}}}
        - type: ContainerResource
          containerResource: {name: cpu, container: app, target: {type: AverageValue, averageValue: 1}}
  - {apiVersion: extensions/v1beta1, kind: Deployment, metadata: {name: a}, spec: *workload}
  - {apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a}}
  - {apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a}}
  - {apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a}}
  - {apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a}}
  - {apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: a}}
  - {apiVersion: v1, kind: Configmap, metadata: {name: a}}
