// Keys and indexes. Every statement may be run again.

CREATE CONSTRAINT filingraph_id IF NOT EXISTS FOR (n:Filingraph) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT filing_id IF NOT EXISTS FOR (n:Filing) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT passage_id IF NOT EXISTS FOR (n:Passage) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT claim_id IF NOT EXISTS FOR (n:Claim) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT earnings_id IF NOT EXISTS FOR (n:Earnings) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT priceseries_id IF NOT EXISTS FOR (n:PriceSeries) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT name_id IF NOT EXISTS FOR (n:Name) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT alias_id IF NOT EXISTS FOR (n:Alias) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT rejected_id IF NOT EXISTS FOR (n:Rejected) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT decision_id IF NOT EXISTS FOR (n:Decision) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT input_id IF NOT EXISTS FOR (n:Input) REQUIRE n.id IS UNIQUE;

CREATE INDEX filing_filer IF NOT EXISTS FOR (n:Filing) ON (n.filer);
CREATE INDEX filing_source IF NOT EXISTS FOR (n:Filing) ON (n.source);
CREATE INDEX filing_slot IF NOT EXISTS FOR (n:Filing) ON (n.slot);
CREATE INDEX filing_embedded IF NOT EXISTS FOR (n:Filing) ON (n.embedded);
CREATE INDEX passage_doc IF NOT EXISTS FOR (n:Passage) ON (n.doc);
CREATE INDEX passage_statement IF NOT EXISTS FOR (n:Passage) ON (n.doc, n.statement);
CREATE INDEX passage_hash IF NOT EXISTS FOR (n:Passage) ON (n.hash);
CREATE INDEX claim_doc IF NOT EXISTS FOR (n:Claim) ON (n.doc);
CREATE INDEX claim_subject IF NOT EXISTS FOR (n:Claim) ON (n.subject);
CREATE INDEX claim_subject_type IF NOT EXISTS FOR (n:Claim) ON (n.subject, n.type);
CREATE INDEX claim_object_type IF NOT EXISTS FOR (n:Claim) ON (n.object, n.type);
CREATE INDEX claim_object IF NOT EXISTS FOR (n:Claim) ON (n.object);
CREATE INDEX claim_pair IF NOT EXISTS FOR (n:Claim) ON (n.pair);
CREATE INDEX claim_filer IF NOT EXISTS FOR (n:Claim) ON (n.filer);
CREATE INDEX earnings_doc IF NOT EXISTS FOR (n:Earnings) ON (n.doc);
CREATE INDEX priceseries_doc IF NOT EXISTS FOR (n:PriceSeries) ON (n.doc);
CREATE INDEX name_doc IF NOT EXISTS FOR (n:Name) ON (n.doc);
CREATE INDEX name_key IF NOT EXISTS FOR (n:Name) ON (n.key);
CREATE INDEX name_ticker IF NOT EXISTS FOR (n:Name) ON (n.ticker);
CREATE INDEX name_entity IF NOT EXISTS FOR (n:Name) ON (n.entity);
CREATE INDEX alias_doc IF NOT EXISTS FOR (n:Alias) ON (n.doc);
CREATE INDEX alias_key IF NOT EXISTS FOR (n:Alias) ON (n.key);
CREATE INDEX alias_target IF NOT EXISTS FOR (n:Alias) ON (n.target);
CREATE INDEX rejected_doc IF NOT EXISTS FOR (n:Rejected) ON (n.doc);

// `doc` is indexed with the text so that a search can be limited to some documents inside the index.
CREATE FULLTEXT INDEX passage_text IF NOT EXISTS FOR (n:Passage) ON EACH [n.text, n.doc]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
