# What a column may be headed, best first. Any other column is kept as an attribute.
headings:
  name: [设备名称, 运行名称, 调度名称, 设备双重名称, 双重名称, 设备双重编号, 设备运行名称, 设备名, 资产名称,
    名称, 运行编号, 调度编号, 调度号, 杆塔号, 杆塔编号, 杆号, 设备, asset name, equipment name, name, asset, equipment]
  station: [变电站, 变电站名称, 所属变电站, 所属电站, 电站名称, 站名, 厂站, 厂站名称, 所属厂站, 站线, 站线名称,
    所属站线, 变电站/线路, 变电所, 变电所名称, 所属站房, 站房名称, 站点, 站点名称, 所在变电站, substation, station,
    station name, site]
  line: [所属线路, 线路名称, 线路, 馈线, 馈线名称, 所属馈线, line, feeder]
  bay: [间隔, 间隔名称, 所属间隔, 间隔单元, 间隔单元名称, bay]
  number: [运行编号, 调度编号, 调度号]
  phase: [相别, phase]
  code: [设备编码, 实物ID, 实物编码, PMS编码, 资产编码, 资产编号, 设备ID, 设备编号, 设备代码, 编码, asset code, asset id, code]
  kind: [设备类型, 设备类别, 设备种类, 设备分类, 类型, 类别, 种类, kind, type, asset type, equipment type]
  voltage: [电压等级, 设备电压等级, 额定电压, 电压, voltage, voltage level, rated voltage]
  model: [型号, 设备型号, 规格型号, 型号规格, 产品型号, model]
  maker: [生产厂家, 制造厂家, 制造厂, 制造商, 生产厂商, 厂家, 厂商, 制造单位, maker, manufacturer]
  in_service: [投运日期, 投运时间, 投产日期, 投产时间, 投运年月, 投入运行日期, 启用日期, in service, date in service,
    commissioned, commissioning date]
  serial: [序号, 'no', 行号]

# Patterns are matched against lower-case, half-width, simplified text.
# Headings of attributes that tell a kind from its namesakes.
variety: 种类|介质|[型形]式|绝缘方式|结构|类[型别]
blank: '[-/\\—–_.?*]*|无|暂无|不详|未知|待[定查补]|n/?a|none|null'
total: '[合小总共] *计:?|total'
remark: '[合小总共]计.*|(备?注|说明|[制填]表人?|审核人?|批准人?):.*|[一二三四五六七八九十]+、.*'
voltage: '(?:交流|直流|ac|dc)? ?±?(\d+(?:\.\d+)?)(?:/[\d./]+)? ?(kv|千伏|v(?![a-z\d])|伏)(?!a|安)'
in_volts: '380|400|\d{2,}00(?<!1000)(?<!1100)'
numeral: '[零〇一二两三四五六七八九十]+(?=[号#])|[一二三四五六](?=段|母)'
roman: '(?<![a-z])(?:iv|vi{0,3}|i{1,3})(?= ?[段母])'
phase: '(?<![a-z])([abc])相'
# Left out of a name, so that its spellings agree.
filler: '号|\bno\b|间隔|单元|的|(?<=\d)段(?=母)|(?<=母)线|(?<![\d.])0+(?=\d)'
# How the name of a station may end. The first stands for the rest.
endings:
  - [变, 变电站, 变电所, 站, 换流站, 升压站]
  - [开关站, 开闭所]
  - [配电室, 配电房, 配电站]
line_endings: [线, 线路]
# In a title or the name of a sheet or a file.
titled_station: '(?:\d+ ?(?:kv|千伏) ?)?(?:(?![司局班区年])[一-鿿]){2,5}?(?<![各全所有属])(?:变电[站所]|换流站|开关站|开闭所)|\d+ ?(?:kv|千伏) ?[一-鿿]{2,4}?(?<![主配用地])[变站线](?!压)'
# Sheets that are named for equipment, though the name ends as a station's does.
equipment_sheet: '[主配用地箱干油流压]变|母线|导线|地线|[电空缆]线路|^.?变电站'
# A message that says where the inspector is now, and not where the last finding was.
moving: 到|去|来了|下一|现在|接着|转场
after_a_station: '[\W\da-z的这里巡一二三四五六七八九十]|$'
