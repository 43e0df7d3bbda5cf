# How real logs head their columns. Case, spaces, punctuation and a note in brackets do not count.
headings:
  defect: [缺陷内容, 缺陷描述, text, description, 缺陷情况, 缺陷详情, 缺陷详细描述, 缺陷情况描述, 缺陷内容描述, 缺陷简述,
           问题描述, 存在问题, 发现问题, 隐患描述, 隐患内容, 异常描述, 异常情况, 故障描述, 情况描述, 描述, 内容, 文本,
           defect description, defect, finding, details]
  phenomenon: [缺陷现象, 缺陷表象, 缺陷现象描述, 故障现象, 异常现象, 现象描述, 现象, phenomenon, symptom]
  job: [作业内容, 工作内容, 工作任务, 作业任务, 作业名称, 检修内容, job, job description, work]
  station: [变电站, 变电站名称, 变电所, 站名, 站所, 站点, 厂站, 厂站名称, 所属变电站, 所属厂站, 电站, 电站名称, 变电站/线路,
            电站/线路, 站线, 站线名称, 工作地点, 作业地点, station, substation, site]
  line: [线路, 线路名称, 所属线路, 馈线, line, feeder]
  voltage: [设备电压等级, 电压等级, voltage, voltage level]
  asset: [设备名称, 缺陷设备, 缺陷设备名称, 缺陷主设备, 主设备, 设备双重名称, 设备名称及编号, 设备, 作业对象, equipment,
          equipment name, asset, device]
  kind: [设备种类, 设备类型, 设备类别, 设备分类, equipment type, asset type]
  component: [部件, 缺陷部件, 部件名称, 部件类型, 设备部件, component]
  part: [部位, 缺陷部位, 部位名称, 设备部位, part]
  level: [缺陷等级, 缺陷性质, 缺陷级别, 缺陷程度, 缺陷定级, 缺陷定性, 严重程度, 严重等级, 紧急程度, 作业风险等级, 风险等级,
          风险级别, 记录等级, 原等级, 原定等级, 登记等级, 等级, 级别, 性质, 定级, level, grade, severity, risk level,
          defect level, recorded level]
