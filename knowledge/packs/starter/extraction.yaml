# How reports are worded. Patterns are matched against lower-case, half-width, simplified text.

# Names and attributes.
# label     heads the field in a table, or leads up to it in a sentence
# value     what may follow a label in a sentence; in a table it is the whole cell
# phrases   give the value, as group 1, with no label
# of        for an attribute, the kinds of thing that have it
fields:
  maker:
    label: '(?:生产|制造|设备)(?:厂[家商]?|单位|商)|厂[家商]|供[应货]商'
    value: '[一-鿿a-z()]{2,24}(?:公司|厂|集团)|(?<=[:为是])[一-鿿a-z]{2,12}(?=[,;。\t]|$)'
    phrases: ['(?:[由系为]|[采选]用)((?:(?!由|[采选]用)[一-鿿a-z()]){2,28}?)(?:于?\d{4}年)?(?:生产|制造|供货)(?![厂商单日工质缺])']
    of: [equipment]
  model:
    label: '(?:设备|产品|规格)?型号(?:及?规格)?'
    value: '(?=[\d./-]*[a-z])[a-z\d][a-z\d./()×*~-]*[a-z\d)]'
    phrases: ['(?<![a-z\d])([a-z][a-z\d]*-[a-z\d./()×*~-]+) ?型']
    of: [equipment]
  price:
    label: '(?:设备)?(?:采购|购置|合同|中标)(?:单?价格?|金额|费用?)|单价|价格'
    value: '[¥]?\d[\d,.]* ?[万亿千]?元'
    of: [equipment, project, station]
  in_service:
    label: '(?:投运|投产)(?:日期|时间)'
    value: '\d{4}(?:年(?:\d\d?月(?:\d\d?日)?)?|[./-]\d\d?(?:[./-]\d\d?)?)'
    phrases: ['(\d{4}年(?:\d\d?月(?:\d\d?日)?)?)(?:建成|正式)?(?:投运|投产|投入运行)']
    of: [equipment, station]
  address:
    label: '(?:安装|建设|工程)(?:地[址点])|(?<![家商位a-z])地址|站址(?:位于)?|坐落[于在]'
    value: '[一-鿿][一-鿿\d-]{3,40}'
    phrases: ['位于([一-鿿]{2,}?[省市县区镇乡][一-鿿\d-]*)']
    of: [station, project]
  technology:
    label: '设计技术|技术方案|接线(?:方式|形式)|布置(?:方式|形式)'
    value: '[一-鿿a-z\d/]{2,24}'
    phrases: ['采用((?:(?!采用)[一-鿿a-z\d/]){2,20}?(?:接线|布置|技术|工艺))(?![端盒板柱])']
    of: [project, station]
  project:
    label: '(?:单项)?(?:工程|项目)名称'
    value: '[一-鿿a-z\d#]{4,40}'
    phrases: ['((?:\d+ ?(?:kv|千伏) ?)?(?:(?![为对在的本该])[一-鿿]){2,8}(?:\d+ ?(?:kv|千伏))?(?:变电站)?(?:新建|扩建|改造|技改|输变电)工程)']
  station:
    label: '(?:变电站|线路)名称?|站名|所属(?:变电站|线路)'
    value: '[一-鿿a-z\d]{2,20}'
    phrases:
      - '((?:\d+ ?(?:kv|千伏) ?)?(?:(?!巡[视检查]|检查|发现|前往|人员|新建|智能|箱式|所有|[在于对到为至的该本各与及日月座个])[一-鿿]){2,4}(?:\d+ ?(?:kv|千伏))?(?:变电[站所]|换流站|开关站|开闭所))'
      - '(\d+ ?(?:kv|千伏) ?[一-鿿]{2}(?:[一二三四i]{1,2}|\d{1,4})?(?<![主配用流压母出进引导接配地])(?:变(?![压电])|站(?!用)|线(?![路夹圈])))'
  equipment:
    label: '设备名称|运行编号'
    value: '[一-鿿a-z\d#]{2,24}'

cues:
  # What stands between a label and its value.
  joiner: '(?:\([^()]{1,4}\))? ?(?:[:为是\t ]|均为|约为?)* ?'
  # What belongs to a name although it stands before the word.
  equipment_number: '(?:\d+(?:\.\d+)? ?(?:kv|千伏) ?)?(?:#\d+|\d+[#号]|[一二三四五六七八九十]号|(?<![\d.])\d{3,5}|(?<![a-z])i{1,3}段?)? ?$'
  part_number: '(?:[高中低]压侧)?(?:(?<![a-z])[abc]相|#\d+|\d+[#号])?$'
  # The name of a part that the pack does not list, by its ending.
  unlisted_part: '(?:(?![的了在有是和及与或对将把该其见现致成到为由因使])[一-鿿]){1,5}[罩器阀管盖板圈环杆箱柜件座架轴泵片垫筒轮机销帽夹]$'
  # What may stand between a whole and its part, between like things, and between a value and its owner.
  owning: '[的内上中 ]{0,2}'
  listing: '[、和及与或]|以及'
  leading: '(?:生产|制造|供货)?[型的 ]{1,2}'
  # From here to the end of the clause, nothing is said to be so.
  supposing: '若|如(?![图表下])|一旦|建议|假设|(?<![相对响反供感适效])应(?!力)|不得|严禁|以免|可能(?:会|导致|造成|引[起发])'
  # Just before a phrase, this says that it is not so.
  denying: '(?:[不未非]|没有)再?$'
  # A line that a station's report mentions does not take the station's place.
  line: '线路?$'
  # The figure that ends a defect's wording.
  amount: '(?<=超过|达到|[低高大小]于)[\d./]+[%°a-z倍]*'
  # After a symptom, this makes it the name of a test or a device.
  naming: '试验|测试|检测|保护(?!动作)|装置|记录|次数|计数器|(?<=故障)(?:现象|原因|分析|排除|诊断|报告|处理|录波|信息|[码灯点])'

# Things that are measured: they belong to the wording of a defect, and are no part.
measured: 油位 油温 油压 压力 电压 泄漏电流 接地电阻 接地电流 绝缘电阻 回路电阻 直流电阻 输出电压 对地电压 浮充电流 容量 内阻 稳流精度 稳压精度 电容值 埋深
# Words that name no part, although they stand where one would.
not_parts: >-
  内部 试验 SF6 表面 外观 现象 情况 原因 结果 问题 部位 位置 设备 现场 人员 部分 局部 整体 大量 少量 痕迹 迹象 缺陷 故障 时间 过程 状态 信号
  专业 厂家 事故 程度 数据 报告 结论 项目 地方 底部 顶部 上部 下部 根部 外部 面积 大面积 系统 原则
