# How tables are laid out. Each field lists its column's headings, the best first.
defects:
  id: [id, 缺陷编号, 缺陷编码, 缺陷代码, 条目编号, 标准编号, 编号, 编码]
  clause: [clause, 条款, 条款号, 条款编号, 条文号, 出处, 章节]
  group: [设备类型, 设备类别, 设备大类, 设备分类, equipment type]
  equipment: [设备种类, equipment, 设备名称, 设备, 设备小类, 设备子类, 缺陷设备, equipment kind]
  component: [部件, component, 部件名称, 设备部件, 缺陷部件, 部件类型, 组件, 单元]
  component_kind: [部件种类, 部件类别, 部件子类, component kind]
  part: [部位, part, 缺陷部位, 部位名称, 具体部位, 缺陷位置]
  phenomenon: [缺陷描述, phenomenon, 缺陷现象, 缺陷内容, 缺陷名称, 缺陷表象, 缺陷项目, 缺陷, 现象, 故障现象, 故障描述, 隐患描述, 异常现象, 描述, defect, defect description]
  criterion: [分类依据, when, wording, 定级依据, 分级依据, 判断依据, 判定依据, 定性依据, 评判依据, 判据, 判定标准, 判断标准, 定级标准, 分类标准, 分级标准, 判定条件, 条件, 依据, criterion, criteria, condition]
  grade: [缺陷分类, grade, 缺陷等级, 缺陷级别, 缺陷性质, 缺陷定级, 缺陷分级, 缺陷程度, 隐患等级, 严重程度, 严重等级, 等级, 级别, 定级, 分类, level, severity]
  wording: [wording]
  attribution: [attribution]
jobs:
  id: [id, 作业编号, 编号, 编码]
  clause: [source, clause, 条款, 条款号, 出处]
  voltage: [电压等级, voltage, 电压, 设备电压等级, 电压级别, voltage level]
  object: [object, 作业对象, 作业设备, 设备类型, 设备名称, 设备]
  work: [作业内容, work, 高风险作业内容, 风险作业内容, 工作内容, 作业项目, 作业名称, 作业任务, 工作任务, 作业, 作业类型, 作业类别, job, high-risk operation content]
  condition: [condition, 条件, 作业条件, 适用条件]
  level: [风险等级, level, 作业风险等级, 风险级别, 风险定级, 风险评估, 风险评级, 风险分级, 作业等级, 作业风险, 等级, 级别, 定级, risk, risk level, risk assessment]
  wording: [wording]

# Whole cells, and patterns over lower-case, half-width text.
nothing: '[/\\\-—–―_]*|无|不适用|通用|不限|不分|n/?a|none'
ditto: '同上|〃|"|″|′′'
any_voltage: '(各|所有|全部?|任意|任何)(电压)?(等级)?'
footnote: '(注|备注|说明|合计|总计|小计|编制|审核|批准|制表|total|note).*'
numbering: '^(\(?[一二三四五六七八九十]+[)、.]|\d+(\.\d+)*[、. ](?!\d))\s*'
between_names: '[、;,/]|以及|[和及与](?=..)'
adjective: '[式型]|[a-z0-9]+'
particles: '[\W_]|[的等或及和与且有]|出现|存在|现象|发生|情况|部位|装置|系统|设备'
around_a_job: '^(对|开展|进行)|(的|进行)+$|(?<=..)(工作|作业|项目|工程|施工)$'
limit: '[<>≤≥]|[在为不未]?(大于|小于|高于|低于|多于|少于|超过|超出|达到?|不足|不到)[^,;。]{0,6}?(\d|[一二两三四五六七八九十百千]+分之)|(?<![a-z\d])\d[\d./~-]*(%|°|[a-jl-zμ]|k(?!v)|[^,;。]{0,2}以[上下])'
around_a_symptom: '较?严重|厉害|轻微|轻度|中度|重度|^(有|存在|出现)|的$'
including: '^(含|包含|包括)'
excepting: '除外|以外|之外|不含|不包[含括]'
# Added to a name that the pack already has in another role.
endings: {thing: 部位, symptom: 异常, work: 作业}
