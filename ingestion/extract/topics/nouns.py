"""The word lists by which a noun phrase is recognised as a product, with no tagger."""

from filingraph.ingestion.extract.topics.words import vocabulary

# Heads that name a product only with a telling word before them: "test solutions", but not "innovative solutions".
BROAD_HEADS = vocabulary(
    """products solutions services systems platform platforms devices equipment components parts materials tools
    applications supplies accessories technologies technology goods items modules subsystems assemblies kits units
    machines instruments tests subscriptions boards drives offerings"""
)

# Heads that name a product by themselves.
PRODUCT_HEADS = vocabulary(
    """software hardware firmware semiconductors chips chipsets circuits ics processors microprocessors
    microcontrollers controllers accelerators gpu gpus cpu cpus dpus apus fpgas asics socs memory dram nand ssds hdds
    wafers sensors lasers transceivers amplifiers modulators oscillators diodes transistors mosfets capacitors
    connectors cables antennas radios modems routers switches gateways firewalls servers computers workstations
    notebooks laptops tablets smartphones phones wearables headphones speakers cameras displays monitors scoreboards
    printers scanners cards adapters peripherals consoles games databases analytics batteries chargers inverters
    converters panels generators turbines engines motors pumps valves compressors condensers exchangers ejectors
    filters bearings fasteners transformers robots machinery tractors excavators loaders combines vehicles cars
    trucks buses automobiles motorcycles trailers boats powerboats aircraft airplanes helicopters missiles satellites
    locomotives tires steel alloys metals aluminum alumina copper cement concrete aggregates asphalt lumber wallboard
    ceilings insulation toothpaste toothbrushes soaps shampoos cleaners handbags shoes earbuds roofing flooring
    cabinets cabinetry windows doors furniture furnishings chairs mattresses fabrics textiles bedding apparel
    footwear clothing outerwear sportswear jewelry watches toys books appliances lighting fixtures chemicals coatings
    paints sealants adhesives resins plastics polymers additives fertilizers lubricants proppant proppants fuels
    gasoline biodiesel ethanol oil gas coal electricity packaging containers paper foods beverages drinks snacks
    juices waters coffee tea beer wine wines spirits whiskey eggs beef pork chicken poultry meats seafood vegetables
    fruits breads rolls dressings sauces dips cereals ingredients supplements vitamins cosmetics fragrances makeup
    detergents medicines drugs pharmaceuticals biologics vaccines therapies therapeutics diagnostics assays reagents
    antibodies proteins implants catheters stents consumables insurance loans mortgages annuities concentrates
    syrups"""
)

# Plurals that follow "we manufacture" or "our products include" and name no goods.
NO_GOODS = vocabulary(
    """types kinds lines brands names models styles sizes colors forms versions series categories families ranges ones
    others features benefits capabilities designs processes methods techniques markets customers sales costs needs
    uses areas levels standards terms rights fees plans programs volumes runs batches prototypes samples parties
    countries states plants sites offers sells supplies provides works analyses hundreds thousands dozens packages
    subassemblies"""
)

# "Kestrel is our ...": what makes the name a product's.
OFFERING_HEADS = vocabulary("product solution service system device application offering tool line")

# Names whose first word would otherwise be taken for an empty one.
COMPOUNDS = (
    *("small molecule", "large molecule", "small appliances", "major appliances", "business cards", "business jets"),
    *("business aircraft", "high voltage", "high speed", "open source", "customer relationship", "general aviation"),
    *("integrated circuit", "integrated circuits", "integrated steel"),
)

# Praise and quantity, which are no part of a product's name.
EMPTY_MODIFIERS = vocabulary(
    """raw daily-use functionally a an the our its their these those such other various certain several many multiple
    numerous all some any both more most new existing current additional related associated complementary similar same
    following own primary principal main key core major leading world-class best-in-class industry-leading
    market-leading innovative advanced state-of-the-art cutting-edge leading-edge high-quality quality high superior
    premium premier unique differentiated comprehensive complete full broad wide diverse extensive integrated
    end-to-end value-added customized custom tailored proprietary trusted reliable flexible scalable efficient
    cost-effective affordable competitive critical mission-critical essential standard specific specialized
    next-generation future different global worldwide international domestic local regional national third-party
    branded finished highly fully very primarily principally mainly also only one two three four five six seven eight
    nine ten first best better great exceptional robust powerful sophisticated complex simple seamless compelling
    attractive valuable important significant further ancillary general individual relevant necessary appropriate
    effective strategic technical available popular modern product service solution business customer company total
    entire large small latest iconic award-winning unmatched high-performance high-value low-cost sustainable safe
    secure open turnkey select responsive accurate basic final support training non-food value‑added differentiating
    exclusive special expert personalized quick fast convenient fresh proven deep third party limited optional
    ongoing engineered custom-engineered compliant patented seasonal enterprise-grade end-market paid"""
)

# A word that cannot stand inside a product's name.
BOUNDARIES = vocabulary(
    """against to for in into of on with by from at as under over through throughout across within without via
    between among around per than that which who whose where when while whether because if but so not no nor we us
    you they it them is are was were be been being has have had do does may might can could will would should
    including include includes using ranging utilizing enabling providing serving offering allowing featuring
    consisting comprising covering delivering helping spanning leveraging supporting incorporating combining creating
    making giving used designed sold made based built known called marketed manufactured produced intended focused
    located offered tailored directly globally worldwide internationally nationwide online themselves ourselves such
    like plus sell sells provide provides offer offers develop develops manufacture manufactures distribute
    distributes operate operates deliver delivers enable enables help helps use uses serve serves perform performs
    continue believe maintain license licenses purchase install make makes market markets produce produces"""
)

# What companies offer to their staff, and other objects of "provide" that are not for sale.
NOT_FOR_SALE = vocabulary(
    """employee employees associates workforce teammates colleagues talent benefits wellness compensation career
    mentoring diversity inclusion leave retirement 401 sec website competitors competitor competition donate donations
    charitable"""
)

# After a brand and its head, these show that the phrase is about something else: "our Austin software team".
NOT_THE_PRODUCT = vocabulary(
    """team teams segment segments business businesses division group unit facility facilities plant plants operations
    subsidiary manufacturing center centers program programs engineers revenue revenues sales suppliers"""
)

# Capitalised words that are not brands.
NOT_BRANDS = vocabulary(
    """company x-ray american european asian chinese japanese canadian mexican north south u.s us internet web cloud
    saas paas iaas ai it oem erp crm hcm iot gpu cpu fpga led rf hr ev pc data center enterprise consumer commercial
    industrial medical automotive gaming client embedded digital mobile retail wholesale networking security
    professional visualization"""
)

NOT_IN_A_NAME = vocabulary("a an the our its their these those customers clients users consumers members people")

# A verb that goes on the sentence after "and": "we manufacture and assemble new products".
VERBS = vocabulary(
    """assemble design engineer service package process export import retail source repair rent lease finance ship
    build create commercialize integrate implement manage procure refurbish remanufacture resell store transport
    marketing selling developing"""
)
