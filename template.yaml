AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: DQS Domain Value Import. A file dropped in S3 is imported into a knowledge base on SQL Server, checked and published.

Metadata:
  AWS::CloudFormation::Interface:
    ParameterGroups:
      - Label: {default: Database}
        Parameters: [WriterSecretArn, ReaderSecretArn, RecorderSecretArn, DataSecretArn, SecretsKmsKeyArn, DatabaseHost, DatabasePort, DatabaseName, DatabaseCaFile]
      - Label: {default: Network}
        Parameters: [SubnetIds, SecurityGroupIds]
      - Label: {default: Import defaults}
        Parameters: [DefaultOnError, DefaultPublish, DefaultEncoding]
      - Label: {default: Functions}
        Parameters: [Architecture, ImportMemory, ImportConcurrency, CleanseMemory, MatchMemory, BulkConcurrency, BulkSourceBucket]
      - Label: {default: Console}
        Parameters: [Console, ViewersGroup, EditorsGroup, PublishersGroup, OidcIssuer, OidcClientId, OidcClientSecretArn, OidcScopes, OidcGroupsClaim]
      - Label: {default: HTTP API}
        Parameters: [Api, ApiRateLimit, ApiConcurrency]
      - Label: {default: Operating}
        Parameters: [BucketPrefix, NotificationEmail, LogRetentionDays, RejectsRetentionDays, ReportsRetentionDays, CleansedRetentionDays]

Parameters:
  WriterSecretArn:
    Type: String
    Description: The secret with the login that may change knowledge, for importing, publishing, the console and the API.
    AllowedPattern: 'arn:[a-z-]+:secretsmanager:[a-z0-9-]+:\d{12}:secret:[\w/+=.@!-]+-[A-Za-z0-9]{6}'
    ConstraintDescription: must be a secret's complete ARN, with its six-character suffix
  ReaderSecretArn:
    Type: String
    Description: The secret with the read-only login of the cleanse and match functions.
    AllowedPattern: 'arn:[a-z-]+:secretsmanager:[a-z0-9-]+:\d{12}:secret:[\w/+=.@!-]+-[A-Za-z0-9]{6}'
    ConstraintDescription: must be a secret's complete ARN, with its six-character suffix
  RecorderSecretArn:
    Type: String
    Default: ""
    Description: The secret with a login that may record runs and entities, and may not change knowledge. Empty refuses to record.
    AllowedPattern: '(arn:[a-z-]+:secretsmanager:[a-z0-9-]+:\d{12}:secret:[\w/+=.@!-]+-[A-Za-z0-9]{6})?'
    ConstraintDescription: must be empty, or a secret's complete ARN
  DataSecretArn:
    Type: String
    Default: ""
    Description: The secret with the login for your own tables, which the cleanse and match functions may then read and write.
    AllowedPattern: '(arn:[a-z-]+:secretsmanager:[a-z0-9-]+:\d{12}:secret:[\w/+=.@!-]+-[A-Za-z0-9]{6})?'
    ConstraintDescription: must be empty, or a secret's complete ARN
  SecretsKmsKeyArn:
    Type: String
    Default: ""
    Description: The key that encrypts the secrets, unless it is aws/secretsmanager.
    AllowedPattern: '(arn:[a-z-]+:kms:[a-z0-9-]+:\d{12}:key/[\w-]+)?'
    ConstraintDescription: must be empty, or the ARN of a key and not of an alias
  DatabaseHost:
    Type: String
    Default: ""
    Description: The server's name, as in its certificate. Empty takes "host" from the secret.
  DatabasePort:
    Type: String
    Default: ""
    Description: Empty takes "port" from the secret, or else 1433.
    AllowedPattern: '\d{0,5}'
  DatabaseName:
    Type: String
    Default: ""
    Description: An existing database, for the dqs schema. Empty takes "dbname" from the secret.
  DatabaseCaFile:
    Type: String
    Default: ""
    Description: A file in functions/certs/ with the server's CA, such as global-bundle.pem for RDS. Empty trusts the system's CAs.
    AllowedPattern: '([\w.-]+\.pem)?'
    ConstraintDescription: must be empty, or the name of a .pem file without its folder
  SubnetIds:
    Type: CommaDelimitedList
    Default: ""
    Description: Private subnets that reach the database. Empty runs the functions outside a VPC.
  SecurityGroupIds:
    Type: CommaDelimitedList
    Default: ""
    Description: The functions' security groups in those subnets.
  DefaultOnError:
    Type: String
    Default: fail
    AllowedValues: [fail, ignore, redirect]
    Description: What a rejected row does to an import, unless config/ says otherwise.
  DefaultPublish:
    Type: String
    Default: no-errors
    AllowedValues: [no-errors, always, never]
    Description: When an import is published, unless config/ says otherwise.
  DefaultEncoding:
    Type: String
    Default: utf-8
    Description: The encoding of text without a byte order mark, such as windows-1252, unless config/ says otherwise.
  Architecture:
    Type: String
    Default: x86_64
    AllowedValues: [x86_64, arm64]
    Description: Must match the ARCH that the functions were built with.
  ImportMemory:
    Type: Number
    Default: 3008
    MinValue: 512
    MaxValue: 10240
    Description: In MB. The default is meant for 10 million rows.
  ImportConcurrency:
    Type: Number
    Default: 0
    MinValue: 0
    Description: The most imports at once, reserved from the account's concurrency. 0 sets no limit.
  CleanseMemory:
    Type: Number
    Default: 2048
    MinValue: 256
    MaxValue: 10240
    Description: In MB. The need follows the mapped domains, and not the file.
  MatchMemory:
    Type: Number
    Default: 3008
    MinValue: 512
    MaxValue: 10240
    Description: In MB. The default is meant for a million rows.
  BulkConcurrency:
    Type: Number
    Default: 40
    MinValue: 1
    MaxValue: 10000
    Description: The most workers at once in one run over many files. Imports need some of the account's concurrency too.
  BulkSourceBucket:
    Type: String
    Default: ""
    Description: A bucket whose files such a run may read, beside the drop bucket. Stewards can read what it writes.
    AllowedPattern: '([a-z0-9][a-z0-9.-]{2,62})?'
  BucketPrefix:
    Type: String
    Default: dqs
    Description: The buckets are <prefix>-drop-<account>-<region> and <prefix>-results-<account>-<region>.
    AllowedPattern: '[a-z0-9][a-z0-9-]{0,23}'
    ConstraintDescription: must be up to 24 lower-case letters, digits and hyphens
  NotificationEmail:
    Type: String
    Default: ""
    Description: Who is told of alarms, and of imports that failed, are held or kept back by a hold, or were published with warnings.
    AllowedPattern: '([^@\s]+@[^@\s]+)?'
  LogRetentionDays:
    Type: Number
    Default: 90
    AllowedValues: [7, 14, 30, 60, 90, 180, 365, 731, 1827, 3653]
    Description: How long the functions' logs are kept.
  RejectsRetentionDays:
    Type: Number
    Default: 90
    MinValue: 1
    Description: How long files in rejected/ are kept.
  ReportsRetentionDays:
    Type: Number
    Default: 400
    MinValue: 1
    Description: How long files in reports/ are kept.
  CleansedRetentionDays:
    Type: Number
    Default: 30
    MinValue: 1
    Description: How long files in cleansed/ and matched/ are kept.
  Console:
    Type: String
    Default: disabled
    AllowedValues: [disabled, enabled]
    Description: The web console, behind HTTPS and a sign-in.
  ViewersGroup:
    Type: String
    Default: dqs-viewer
    MinLength: 1
    Description: Who may read and download in the console.
  EditorsGroup:
    Type: String
    Default: dqs-editor
    MinLength: 1
    Description: Who may also change the draft, and run jobs.
  PublishersGroup:
    Type: String
    Default: dqs-publisher
    MinLength: 1
    Description: Who may also publish, discard and roll back.
  OidcIssuer:
    Type: String
    Default: ""
    Description: Your own OpenID provider. Empty makes a Cognito user pool with those three groups.
    AllowedPattern: '(https://\S+)?'
  OidcClientId:
    Type: String
    Default: ""
    Description: The console's client at your provider.
  OidcClientSecretArn:
    Type: String
    Default: ""
    Description: A secret whose whole text is that client's secret. Empty for a public client.
    AllowedPattern: '(arn:[a-z-]+:secretsmanager:[a-z0-9-]+:\d{12}:secret:[\w/+=.@!-]+-[A-Za-z0-9]{6})?'
    ConstraintDescription: must be empty, or a secret's complete ARN
  OidcScopes:
    Type: String
    Default: ""
    Description: What to ask your provider for beyond openid, email and profile, with spaces between.
  OidcGroupsClaim:
    Type: String
    Default: groups
    Description: The claim with the list of groups, in your provider's ID token or UserInfo.
  Api:
    Type: String
    Default: disabled
    AllowedValues: [disabled, enabled]
    Description: The HTTP API, behind HTTPS and the tokens that dqs token create gives.
  ApiRateLimit:
    Type: Number
    Default: 50
    MinValue: 1
    MaxValue: 5000
    Description: The most requests a second that the API takes, from all callers together. More get the status 429.
  ApiConcurrency:
    Type: Number
    Default: 0
    MinValue: 0
    Description: The most API requests at once, reserved from the account's concurrency. 0 sets no limit.

Rules:
  AProviderNeedsAClient:
    RuleCondition: !Not [!Equals [!Ref OidcIssuer, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref OidcClientId, ""]]
        AssertDescription: Give OidcClientId together with OidcIssuer.
  CleansingHasItsOwnLogin:
    Assertions:
      - Assert: !Not [!Equals [!Ref WriterSecretArn, !Ref ReaderSecretArn]]
        AssertDescription: ReaderSecretArn must hold a read-only login, and not the writer's.
      - Assert: !Not [!Equals [!Ref WriterSecretArn, !Ref RecorderSecretArn]]
        AssertDescription: RecorderSecretArn must hold a login that cannot change knowledge, and not the writer's.
  SubnetsNeedSecurityGroups:
    RuleCondition: !Not [{"Fn::EachMemberEquals": [!Ref SubnetIds, ""]}]
    Assertions:
      - Assert: !Not [{"Fn::EachMemberEquals": [!Ref SecurityGroupIds, ""]}]
        AssertDescription: Give SecurityGroupIds together with SubnetIds.

Conditions:
  InVpc: !Not [!Equals [!Join ["", !Ref SubnetIds], ""]]
  HasRecorder: !Not [!Equals [!Ref RecorderSecretArn, ""]]
  HasData: !Not [!Equals [!Ref DataSecretArn, ""]]
  HasKmsKey: !Not [!Equals [!Ref SecretsKmsKeyArn, ""]]
  HasCaFile: !Not [!Equals [!Ref DatabaseCaFile, ""]]
  HasEmail: !Not [!Equals [!Ref NotificationEmail, ""]]
  LimitsImports: !Not [!Equals [!Ref ImportConcurrency, "0"]]
  HasBulkSource: !Not [!Equals [!Ref BulkSourceBucket, ""]]
  HasConsole: !Equals [!Ref Console, enabled]
  HasApi: !Equals [!Ref Api, enabled]
  LimitsApi: !Not [!Equals [!Ref ApiConcurrency, "0"]]
  UsesCognito: !And [!Condition HasConsole, !Equals [!Ref OidcIssuer, ""]]
  HasClientSecret: !Not [!Equals [!Ref OidcClientSecretArn, ""]]

Globals:
  Function:
    CodeUri: .
    Handler: bootstrap
    Runtime: provided.al2023
    Architectures: [!Ref Architecture]
    # Even publishing may wait for minutes, behind an import that holds the lock.
    Timeout: 900
    VpcConfig: !If
      - InVpc
      - {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}
      - !Ref AWS::NoValue
    Environment:
      Variables:
        DQS_DB_HOST: !Ref DatabaseHost
        DQS_DB_PORT: !Ref DatabasePort
        DQS_DB_NAME: !Ref DatabaseName
        DQS_CA_FILE: !If [HasCaFile, !Sub "/var/task/${DatabaseCaFile}", ""]
        DQS_RESULTS_BUCKET: !Ref ResultsBucket
        # For sam local invoke, which sets only variables that are declared.
        DQS_STORE: ""
        AWS_ENDPOINT_URL_S3: ""

Resources:
  # ---- Buckets

  DropBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      # It depends on the import function, whose role therefore spells this name out.
      BucketName: !Sub ${BucketPrefix}-drop-${AWS::AccountId}-${AWS::Region}
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      OwnershipControls:
        Rules: [{ObjectOwnership: BucketOwnerEnforced}]
      PublicAccessBlockConfiguration: {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      VersioningConfiguration: {Status: Enabled}
      LifecycleConfiguration:
        Rules:
          # An overwritten version outlives the dead letter that names it.
          - Id: leftovers
            Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}
            NoncurrentVersionExpiration: {NoncurrentDays: 90}
            ExpiredObjectDeleteMarker: true

  ResultsBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketName: !Sub ${BucketPrefix}-results-${AWS::AccountId}-${AWS::Region}
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      OwnershipControls:
        Rules: [{ObjectOwnership: BucketOwnerEnforced}]
      PublicAccessBlockConfiguration: {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      VersioningConfiguration: {Status: Enabled}
      CorsConfiguration: !If
        - HasConsole
        - CorsRules:
            - {AllowedOrigins: [!GetAtt ConsoleApi.ApiEndpoint], AllowedMethods: [PUT], AllowedHeaders: [content-type, if-none-match]}
        - !Ref AWS::NoValue
      LifecycleConfiguration:
        Rules:
          - {Id: console, Status: Enabled, Prefix: console/, ExpirationInDays: 7}
          - {Id: bulk, Status: Enabled, Prefix: bulk/, ExpirationInDays: 15}
          - {Id: rejected, Status: Enabled, Prefix: rejected/, ExpirationInDays: !Ref RejectsRetentionDays}
          - {Id: reports, Status: Enabled, Prefix: reports/, ExpirationInDays: !Ref ReportsRetentionDays}
          - {Id: cleansed, Status: Enabled, Prefix: cleansed/, ExpirationInDays: !Ref CleansedRetentionDays}
          - {Id: matched, Status: Enabled, Prefix: matched/, ExpirationInDays: !Ref CleansedRetentionDays}
          # Nothing in published/ expires.
          # In a versioned bucket, expiring an object only hides it.
          - Id: leftovers
            Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}
            NoncurrentVersionExpiration: {NoncurrentDays: 7}
            ExpiredObjectDeleteMarker: true

  DropBucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref DropBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: TlsOnly
            Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt DropBucket.Arn, !Sub "${DropBucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  ResultsBucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref ResultsBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: TlsOnly
            Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt ResultsBucket.Arn, !Sub "${ResultsBucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  # ---- Import

  ImportFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: Loads a file from S3 into a knowledge base's draft.
      Role: !GetAtt ImportRole.Arn
      MemorySize: !Ref ImportMemory
      # /tmp holds a copy of a workbook, and a spool of every row for the rejects.
      EphemeralStorage: {Size: 10240}
      ReservedConcurrentExecutions: !If [LimitsImports, !Ref ImportConcurrency, !Ref AWS::NoValue]
      LoggingConfig: {LogGroup: !Ref ImportLogs}
      Environment:
        Variables:
          DQS_SECRET_ARN: !Ref WriterSecretArn
          # Spelled out, because the state machine depends on this function.
          DQS_STATE_MACHINE_ARN: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-workflow
          DQS_ON_ERROR: !Ref DefaultOnError
          DQS_PUBLISH: !Ref DefaultPublish
          DQS_ENCODING: !Ref DefaultEncoding
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt DeadLetterQueue.Arn}
      Events:
        Dropped:
          Type: S3
          Properties:
            Bucket: !Ref DropBucket
            Events: s3:ObjectCreated:*
            Filter:
              S3Key:
                Rules: [{Name: prefix, Value: incoming/}]

  ImportLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/import
      RetentionInDays: !Ref LogRetentionDays

  ImportRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !If [HasKmsKey, !Ref SecretsKeyPolicy, !Ref AWS::NoValue]
        - !If [InVpc, !Ref NetworkPolicy, !Ref AWS::NoValue]
      Policies:
        - PolicyName: import
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:GetObject, s3:GetObjectVersion]
                Resource: !Sub arn:${AWS::Partition}:s3:::${BucketPrefix}-drop-${AWS::AccountId}-${AWS::Region}/*
              # To find the settings, and so that a missing object is a 404 and not a 403.
              - Effect: Allow
                Action: [s3:ListBucket, s3:ListBucketVersions]
                Resource: !Sub arn:${AWS::Partition}:s3:::${BucketPrefix}-drop-${AWS::AccountId}-${AWS::Region}
              - Effect: Allow
                Action: [s3:PutObject, s3:AbortMultipartUpload]
                Resource: !Sub ${ResultsBucket.Arn}/rejected/*
              - Effect: Allow
                Action: s3:PutObject
                Resource: !Sub ${ResultsBucket.Arn}/reports/*
              - Effect: Allow
                Action: states:StartExecution
                Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-workflow
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt DeadLetterQueue.Arn
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ImportLogs.Arn
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref WriterSecretArn

  # ---- Publish

  PublishFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: Publishes a draft, as an import's policy says or as the publish task.
      Role: !GetAtt PublishRole.Arn
      MemorySize: 512
      LoggingConfig: {LogGroup: !Ref PublishLogs}
      Environment:
        Variables:
          DQS_SECRET_ARN: !Ref WriterSecretArn
      # A schedule calls the publish task asynchronously, and nobody would see it fail.
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt DeadLetterQueue.Arn}

  PublishLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/publish
      RetentionInDays: !Ref LogRetentionDays

  PublishRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !If [HasKmsKey, !Ref SecretsKeyPolicy, !Ref AWS::NoValue]
        - !If [InVpc, !Ref NetworkPolicy, !Ref AWS::NoValue]
      Policies:
        - PolicyName: publish
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: s3:PutObject
                Resource: !Sub ${ResultsBucket.Arn}/reports/*
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt DeadLetterQueue.Arn
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt PublishLogs.Arn
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref WriterSecretArn

  # ---- Cleanse

  CleanseFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: Cleanses a file in S3, or some records, against a published version.
      Role: !GetAtt CleanseRole.Arn
      MemorySize: !Ref CleanseMemory
      # /tmp holds a copy of a workbook.
      EphemeralStorage: {Size: 4096}
      LoggingConfig: {LogGroup: !Ref CleanseLogs}
      Environment:
        Variables:
          DQS_SECRET_ARN: !Ref ReaderSecretArn
          DQS_RECORDER_SECRET_ARN: !Ref RecorderSecretArn
          DQS_DATA_SECRET_ARN: !Ref DataSecretArn
          DQS_DATA: ""
          DQS_ENCODING: !Ref DefaultEncoding

  CleanseLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/cleanse
      RetentionInDays: !Ref LogRetentionDays

  CleanseRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !If [HasKmsKey, !Ref SecretsKeyPolicy, !Ref AWS::NoValue]
        - !If [InVpc, !Ref NetworkPolicy, !Ref AWS::NoValue]
      Policies:
        - PolicyName: cleanse
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:GetObject, s3:GetObjectVersion]
                Resource: !Sub ${DropBucket.Arn}/*
              # What it reads is copied to where stewards can read it.
              - Effect: Deny
                Action: s3:*
                Resource: !Sub ${DropBucket.Arn}/config/*
              # So that a missing object is a 404 and not a 403.
              - Effect: Allow
                Action: [s3:ListBucket, s3:ListBucketVersions]
                Resource: !GetAtt DropBucket.Arn
              - Effect: Allow
                Action: [s3:PutObject, s3:AbortMultipartUpload]
                Resource: !Sub ${ResultsBucket.Arn}/cleansed/*
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt CleanseLogs.Arn
              # It records the runs over many files too, whose own function has no way to the database.
              - Effect: Allow
                Action: s3:GetObject
                Resource: !Sub ${ResultsBucket.Arn}/bulk/*/totals.json
              - !If
                - HasRecorder
                - {Effect: Allow, Action: "secretsmanager:GetSecretValue", Resource: !Ref RecorderSecretArn}
                - !Ref AWS::NoValue
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref ReaderSecretArn
              - !If
                - HasData
                - {Effect: Allow, Action: "secretsmanager:GetSecretValue", Resource: !Ref DataSecretArn}
                - !Ref AWS::NoValue

  # ---- Match

  MatchFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: Finds the duplicates in a file in S3, or between two.
      Role: !GetAtt MatchRole.Arn
      MemorySize: !Ref MatchMemory
      # /tmp holds every row, and a copy of a workbook.
      EphemeralStorage: {Size: 10240}
      LoggingConfig: {LogGroup: !Ref MatchLogs}
      Environment:
        Variables:
          DQS_SECRET_ARN: !Ref ReaderSecretArn
          DQS_RECORDER_SECRET_ARN: !Ref RecorderSecretArn
          DQS_DATA_SECRET_ARN: !Ref DataSecretArn
          DQS_DATA: ""
          DQS_ENCODING: !Ref DefaultEncoding

  MatchLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/match
      RetentionInDays: !Ref LogRetentionDays

  MatchRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !If [HasKmsKey, !Ref SecretsKeyPolicy, !Ref AWS::NoValue]
        - !If [InVpc, !Ref NetworkPolicy, !Ref AWS::NoValue]
      Policies:
        - PolicyName: match
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:GetObject, s3:GetObjectVersion]
                Resource: !Sub ${DropBucket.Arn}/*
              # What it reads is copied to where stewards can read it.
              - Effect: Deny
                Action: s3:*
                Resource: !Sub ${DropBucket.Arn}/config/*
              # So that a missing object is a 404 and not a 403.
              - Effect: Allow
                Action: [s3:ListBucket, s3:ListBucketVersions]
                Resource: !GetAtt DropBucket.Arn
              - Effect: Allow
                Action: [s3:PutObject, s3:AbortMultipartUpload]
                Resource: !Sub ${ResultsBucket.Arn}/matched/*
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt MatchLogs.Arn
              - !If
                - HasRecorder
                - {Effect: Allow, Action: "secretsmanager:GetSecretValue", Resource: !Ref RecorderSecretArn}
                - !Ref AWS::NoValue
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref ReaderSecretArn
              - !If
                - HasData
                - {Effect: Allow, Action: "secretsmanager:GetSecretValue", Resource: !Ref DataSecretArn}
                - !Ref AWS::NoValue

  # ---- Many files

  BulkFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    # It reads snapshots, and never the database.
    IgnoreGlobals: [VpcConfig, Environment]
    Properties:
      Description: Does each step of cleansing many files.
      Role: !GetAtt BulkRole.Arn
      MemorySize: !Ref CleanseMemory
      # /tmp holds a copy of a workbook, or of a Parquet file's row groups.
      EphemeralStorage: {Size: 4096}
      LoggingConfig: {LogGroup: !Ref BulkLogs}
      Environment:
        Variables:
          DQS_RESULTS_BUCKET: !Ref ResultsBucket
          DQS_ENCODING: !Ref DefaultEncoding
          DQS_BULK_CONCURRENCY: !Ref BulkConcurrency
          DQS_HAS_RECORDER: !If [HasRecorder, "true", "false"]
          AWS_ENDPOINT_URL_S3: ""

  BulkLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/bulk
      RetentionInDays: !Ref LogRetentionDays

  BulkRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      Policies:
        - PolicyName: bulk
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: s3:GetObject
                Resource:
                  - !Sub ${DropBucket.Arn}/*
                  - !Sub ${ResultsBucket.Arn}/published/*
                  - !Sub ${ResultsBucket.Arn}/bulk/*
                  - !If [HasBulkSource, !Sub "arn:${AWS::Partition}:s3:::${BulkSourceBucket}/*", !Ref AWS::NoValue]
              # What it reads is copied to where stewards can read it.
              - Effect: Deny
                Action: s3:*
                Resource: !Sub ${DropBucket.Arn}/config/*
              - Effect: Allow
                Action: s3:ListBucket
                Resource:
                  - !GetAtt DropBucket.Arn
                  - !GetAtt ResultsBucket.Arn
                  - !If [HasBulkSource, !Sub "arn:${AWS::Partition}:s3:::${BulkSourceBucket}", !Ref AWS::NoValue]
              - Effect: Allow
                Action: [s3:PutObject, s3:AbortMultipartUpload]
                Resource: [!Sub "${ResultsBucket.Arn}/cleansed/*", !Sub "${ResultsBucket.Arn}/bulk/*"]
              # For the other parts of a file of which one has failed, and for all of a run that fails its gate.
              - Effect: Allow
                Action: s3:DeleteObject
                Resource: !Sub ${ResultsBucket.Arn}/cleansed/*/rows/*
              # To see that a run's name is not an earlier one's.
              - Effect: Allow
                Action: s3:GetObject
                Resource: !Sub ${ResultsBucket.Arn}/cleansed/*/report.json
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt BulkLogs.Arn

  BulkWorkflow:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-bulk
      Type: STANDARD
      Role: !GetAtt BulkWorkflowRole.Arn
      DefinitionUri: functions/bulk.asl.json
      DefinitionSubstitutions:
        BulkFunctionArn: !GetAtt BulkFunction.Arn
        CleanseFunctionArn: !GetAtt CleanseFunction.Arn
        InvokeFunction: !Sub arn:${AWS::Partition}:states:::lambda:invoke

  BulkWorkflowRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: states.amazonaws.com}
            Action: sts:AssumeRole
            Condition: {StringEquals: {"aws:SourceAccount": !Ref AWS::AccountId}}
      Policies:
        - PolicyName: bulk-workflow
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: lambda:InvokeFunction
                Resource: [!GetAtt BulkFunction.Arn, !GetAtt CleanseFunction.Arn]
              # A Distributed Map runs each item as an execution of its own state machine.
              - Effect: Allow
                Action: states:StartExecution
                Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-bulk
              - Effect: Allow
                Action: [states:DescribeExecution, states:StopExecution, states:RedriveExecution]
                Resource:
                  - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-bulk:*
                  - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-bulk/*

  # ---- Snapshots

  SnapshotFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: Writes each published version to S3, and has it announced.
      Role: !GetAtt SnapshotRole.Arn
      # It holds one domain at a time, as an import that replaces it does.
      MemorySize: !Ref ImportMemory
      LoggingConfig: {LogGroup: !Ref SnapshotLogs}
      Environment:
        Variables:
          DQS_SECRET_ARN: !Ref WriterSecretArn
          DQS_STATE_MACHINE_ARN: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-workflow
      # No dead letters: the outbox keeps the work, and the schedule is the retry.
      EventInvokeConfig: {MaximumRetryAttempts: 1, MaximumEventAgeInSeconds: 900}
      Events:
        Sweep:
          Type: Schedule
          Properties:
            Description: Finds the versions that no execution published.
            Schedule: rate(5 minutes)
            Input: "{}"

  SnapshotLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/snapshot
      RetentionInDays: !Ref LogRetentionDays

  SnapshotRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !If [HasKmsKey, !Ref SecretsKeyPolicy, !Ref AWS::NoValue]
        - !If [InVpc, !Ref NetworkPolicy, !Ref AWS::NoValue]
      Policies:
        - PolicyName: snapshot
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:AbortMultipartUpload]
                Resource: !Sub ${ResultsBucket.Arn}/published/*
              # For a domain that is renamed or dropped.
              - Effect: Allow
                Action: s3:DeleteObject
                Resource: !Sub ${ResultsBucket.Arn}/published/*/current/*/values.parquet
              # So that a missing manifest is a 404 and not a 403.
              - Effect: Allow
                Action: s3:ListBucket
                Resource: !GetAtt ResultsBucket.Arn
              - Effect: Allow
                Action: states:StartExecution
                Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-workflow
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt SnapshotLogs.Arn
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref WriterSecretArn

  # ---- The console

  # Declared apart from its routes, so that the functions and the bucket can name its address.
  ConsoleApi:
    Type: AWS::ApiGatewayV2::Api
    Condition: HasConsole
    Properties:
      Name: !Sub ${AWS::StackName}-console
      ProtocolType: HTTP

  ConsoleStage:
    Type: AWS::ApiGatewayV2::Stage
    Condition: HasConsole
    Properties:
      ApiId: !Ref ConsoleApi
      StageName: $default
      AutoDeploy: true
      # Strangers must not use up the concurrency that imports need.
      DefaultRouteSettings: {ThrottlingRateLimit: 25, ThrottlingBurstLimit: 50}

  SessionKey:
    Type: AWS::SecretsManager::Secret
    Condition: HasConsole
    Properties:
      Description: Signs the console's sessions. A new value ends them all.
      GenerateSecretString: {PasswordLength: 64, ExcludePunctuation: true}

  ConsoleFunction:
    Type: AWS::Serverless::Function
    Condition: HasConsole
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: Serves the console's pages.
      Role: !GetAtt ConsoleRole.Arn
      MemorySize: 1024
      Timeout: 30
      LoggingConfig: {LogGroup: !Ref ConsoleLogs}
      Environment:
        Variables:
          DQS_SECRET_ARN: !Ref WriterSecretArn
          DQS_DROP_BUCKET: !Ref DropBucket
          DQS_ENCODING: !Ref DefaultEncoding
          DQS_STATE_MACHINE_ARN: !Ref Workflow
          DQS_CONSOLE_URL: !GetAtt ConsoleApi.ApiEndpoint
          DQS_SESSION_KEY_ARN: !Ref SessionKey

  ConsoleIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Condition: HasConsole
    Properties:
      ApiId: !Ref ConsoleApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !GetAtt ConsoleFunction.Arn
      PayloadFormatVersion: "2.0"

  ConsoleRoute:
    Type: AWS::ApiGatewayV2::Route
    Condition: HasConsole
    Properties:
      ApiId: !Ref ConsoleApi
      RouteKey: $default
      Target: !Sub integrations/${ConsoleIntegration}

  ConsolePermission:
    Type: AWS::Lambda::Permission
    Condition: HasConsole
    Properties:
      FunctionName: !GetAtt ConsoleFunction.Arn
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${ConsoleApi}/*

  ConsoleLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasConsole
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/console
      RetentionInDays: !Ref LogRetentionDays

  ConsoleRole:
    Type: AWS::IAM::Role
    Condition: HasConsole
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !Ref ConsoleDataPolicy
        - !If [HasKmsKey, !Ref SecretsKeyPolicy, !Ref AWS::NoValue]
        - !If [InVpc, !Ref NetworkPolicy, !Ref AWS::NoValue]
      Policies:
        - PolicyName: console
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: states:StartExecution
                Resource: !Ref Workflow
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref SessionKey
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ConsoleLogs.Arn

  ConsoleJobFunction:
    Type: AWS::Serverless::Function
    Condition: HasConsole
    Metadata: {BuildMethod: makefile}
    Properties:
      Description: Does the console's long work, such as an import.
      Role: !GetAtt ConsoleJobRole.Arn
      MemorySize: !Ref ImportMemory
      EphemeralStorage: {Size: 10240}
      LoggingConfig: {LogGroup: !Ref ConsoleJobLogs}
      Environment:
        Variables:
          DQS_SECRET_ARN: !Ref WriterSecretArn
          DQS_DROP_BUCKET: !Ref DropBucket
          DQS_ENCODING: !Ref DefaultEncoding

  ConsoleJobLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasConsole
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/console-job
      RetentionInDays: !Ref LogRetentionDays

  ConsoleJobRole:
    Type: AWS::IAM::Role
    Condition: HasConsole
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !Ref ConsoleDataPolicy
        - !If [HasKmsKey, !Ref SecretsKeyPolicy, !Ref AWS::NoValue]
        - !If [InVpc, !Ref NetworkPolicy, !Ref AWS::NoValue]
      Policies:
        - PolicyName: console-job
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:PutObject, s3:AbortMultipartUpload]
                Resource: !Sub ${ResultsBucket.Arn}/rejected/*
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ConsoleJobLogs.Arn

  ConsoleDataPolicy:
    Type: AWS::IAM::ManagedPolicy
    Condition: HasConsole
    Properties:
      Description: What the console's pages and its jobs both need.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject, s3:AbortMultipartUpload]
            Resource: !Sub ${ResultsBucket.Arn}/console/*
          - Effect: Allow
            Action: s3:GetObject
            Resource: [!Sub "${ResultsBucket.Arn}/rejected/*", !Sub "${DropBucket.Arn}/config/*"]
          # So that a missing object is a 404 and not a 403.
          - Effect: Allow
            Action: s3:ListBucket
            Resource: !GetAtt ResultsBucket.Arn
          - Effect: Allow
            Action: s3:ListBucket
            Resource: !GetAtt DropBucket.Arn
            Condition: {StringEquals: {"s3:prefix": config/}}
          - Effect: Allow
            Action: secretsmanager:GetSecretValue
            Resource: !Ref WriterSecretArn

  # ---- Signing in

  SignInFunction:
    Type: AWS::Serverless::Function
    Condition: HasConsole
    Metadata: {BuildMethod: makefile}
    # No provider can be reached from subnets with no NAT, and it needs no database.
    IgnoreGlobals: [VpcConfig, Environment]
    Properties:
      Description: Signs people in to the console.
      Role: !GetAtt SignInRole.Arn
      MemorySize: 256
      Timeout: 30
      LoggingConfig: {LogGroup: !Ref SignInLogs}
      Environment:
        Variables:
          DQS_CONSOLE_URL: !GetAtt ConsoleApi.ApiEndpoint
          DQS_SESSION_KEY_ARN: !Ref SessionKey
          DQS_OIDC_ISSUER: !If [UsesCognito, !GetAtt UserPool.ProviderURL, !Ref OidcIssuer]
          DQS_OIDC_CLIENT_ID: !If [UsesCognito, !Ref UserPoolClient, !Ref OidcClientId]
          DQS_OIDC_CLIENT_SECRET_ARN: !If [UsesCognito, "", !Ref OidcClientSecretArn]
          DQS_OIDC_SCOPES: !If [UsesCognito, "", !Ref OidcScopes]
          DQS_OIDC_GROUPS_CLAIM: !If [UsesCognito, "cognito:groups", !Ref OidcGroupsClaim]
          DQS_OIDC_VIEWERS: !Ref ViewersGroup
          DQS_OIDC_EDITORS: !Ref EditorsGroup
          DQS_OIDC_PUBLISHERS: !Ref PublishersGroup

  SignInIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Condition: HasConsole
    Properties:
      ApiId: !Ref ConsoleApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !GetAtt SignInFunction.Arn
      PayloadFormatVersion: "2.0"

  SignInRoute:
    Type: AWS::ApiGatewayV2::Route
    Condition: HasConsole
    Properties:
      ApiId: !Ref ConsoleApi
      RouteKey: GET /auth/{step}
      Target: !Sub integrations/${SignInIntegration}

  SignInPermission:
    Type: AWS::Lambda::Permission
    Condition: HasConsole
    Properties:
      FunctionName: !GetAtt SignInFunction.Arn
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${ConsoleApi}/*

  SignInLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasConsole
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/sign-in
      RetentionInDays: !Ref LogRetentionDays

  SignInRole:
    Type: AWS::IAM::Role
    Condition: HasConsole
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !If [HasKmsKey, !Ref SecretsKeyPolicy, !Ref AWS::NoValue]
      Policies:
        - PolicyName: sign-in
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: [!Ref SessionKey, !If [HasClientSecret, !Ref OidcClientSecretArn, !Ref AWS::NoValue]]
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt SignInLogs.Arn

  UserPool:
    Type: AWS::Cognito::UserPool
    Condition: UsesCognito
    Properties:
      UsernameAttributes: [email]
      UsernameConfiguration: {CaseSensitive: false}
      AutoVerifiedAttributes: [email]
      # The ledger names people by their address, so nobody may take another's.
      UserAttributeUpdateSettings: {AttributesRequireVerificationBeforeUpdate: [email]}
      AdminCreateUserConfig: {AllowAdminCreateUserOnly: true}
      Policies: {PasswordPolicy: {MinimumLength: 12}}

  UserPoolDomain:
    Type: AWS::Cognito::UserPoolDomain
    Condition: UsesCognito
    Properties:
      UserPoolId: !Ref UserPool
      Domain: !Sub dqs-${ConsoleApi}
      # The older pages cannot be told to ask again who is there.
      ManagedLoginVersion: 2

  UserPoolPages:
    Type: AWS::Cognito::ManagedLoginBranding
    Condition: UsesCognito
    Properties:
      UserPoolId: !Ref UserPool
      ClientId: !Ref UserPoolClient
      UseCognitoProvidedValues: true

  # A public client: PKCE ties the code to the sign-in that asked for it.
  UserPoolClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: UsesCognito
    Properties:
      UserPoolId: !Ref UserPool
      SupportedIdentityProviders: [COGNITO]
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows: [code]
      AllowedOAuthScopes: [openid, email, profile]
      CallbackURLs: [!Sub "${ConsoleApi.ApiEndpoint}/auth/callback"]
      ExplicitAuthFlows: [ALLOW_USER_SRP_AUTH, ALLOW_REFRESH_TOKEN_AUTH]
      PreventUserExistenceErrors: ENABLED
      # Without a list, people could set any attribute, such as preferred_username. A new address must be verified.
      WriteAttributes: [email]

  Viewers:
    Type: AWS::Cognito::UserPoolGroup
    Condition: UsesCognito
    Properties: {UserPoolId: !Ref UserPool, GroupName: !Ref ViewersGroup}

  Editors:
    Type: AWS::Cognito::UserPoolGroup
    Condition: UsesCognito
    Properties: {UserPoolId: !Ref UserPool, GroupName: !Ref EditorsGroup}

  Publishers:
    Type: AWS::Cognito::UserPoolGroup
    Condition: UsesCognito
    Properties: {UserPoolId: !Ref UserPool, GroupName: !Ref PublishersGroup}

  # ---- The HTTP API

  ApiGateway:
    Type: AWS::ApiGatewayV2::Api
    Condition: HasApi
    Properties:
      Name: !Sub ${AWS::StackName}-api
      ProtocolType: HTTP

  ApiStage:
    Type: AWS::ApiGatewayV2::Stage
    Condition: HasApi
    Properties:
      ApiId: !Ref ApiGateway
      StageName: $default
      AutoDeploy: true
      DefaultRouteSettings: {ThrottlingRateLimit: !Ref ApiRateLimit, ThrottlingBurstLimit: !Ref ApiRateLimit}

  ApiFunction:
    Type: AWS::Serverless::Function
    Condition: HasApi
    Metadata: {BuildMethod: makefile}
    # It reaches the database, and no bucket.
    IgnoreGlobals: [Environment]
    Properties:
      Description: Serves the HTTP API.
      Role: !GetAtt ApiRole.Arn
      MemorySize: !Ref CleanseMemory
      Timeout: 30
      ReservedConcurrentExecutions: !If [LimitsApi, !Ref ApiConcurrency, !Ref AWS::NoValue]
      LoggingConfig: {LogGroup: !Ref ApiLogs}
      Environment:
        Variables:
          DQS_SECRET_ARN: !Ref WriterSecretArn
          DQS_DB_HOST: !Ref DatabaseHost
          DQS_DB_PORT: !Ref DatabasePort
          DQS_DB_NAME: !Ref DatabaseName
          DQS_CA_FILE: !If [HasCaFile, !Sub "/var/task/${DatabaseCaFile}", ""]
          DQS_STORE: ""

  ApiIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Condition: HasApi
    Properties:
      ApiId: !Ref ApiGateway
      IntegrationType: AWS_PROXY
      IntegrationUri: !GetAtt ApiFunction.Arn
      PayloadFormatVersion: "2.0"

  ApiRoute:
    Type: AWS::ApiGatewayV2::Route
    Condition: HasApi
    Properties:
      ApiId: !Ref ApiGateway
      RouteKey: $default
      Target: !Sub integrations/${ApiIntegration}

  ApiPermission:
    Type: AWS::Lambda::Permission
    Condition: HasApi
    Properties:
      FunctionName: !GetAtt ApiFunction.Arn
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${ApiGateway}/*

  ApiLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasApi
    Properties:
      LogGroupName: !Sub /dqs/${AWS::StackName}/api
      RetentionInDays: !Ref LogRetentionDays

  ApiRole:
    Type: AWS::IAM::Role
    Condition: HasApi
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !If [HasKmsKey, !Ref SecretsKeyPolicy, !Ref AWS::NoValue]
        - !If [InVpc, !Ref NetworkPolicy, !Ref AWS::NoValue]
      Policies:
        - PolicyName: api
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref WriterSecretArn
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ApiLogs.Arn

  # ---- Policies that several roles share, and those for people and other systems

  SecretsKeyPolicy:
    Type: AWS::IAM::ManagedPolicy
    Condition: HasKmsKey
    Properties:
      Description: Lets Secrets Manager decrypt a secret that the role may read.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: kms:Decrypt
            Resource: !Ref SecretsKmsKeyArn
            Condition:
              StringEquals:
                kms:ViaService: !Sub secretsmanager.${AWS::Region}.amazonaws.com

  # AWS's own policy for this also lets a function write to every log group.
  NetworkPolicy:
    Type: AWS::IAM::ManagedPolicy
    Condition: InVpc
    Properties:
      Description: Lets Lambda, but not a function's code, manage network interfaces.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action:
              - ec2:CreateNetworkInterface
              - ec2:DeleteNetworkInterface
              - ec2:DescribeNetworkInterfaces
              - ec2:DescribeSubnets
              - ec2:AssignPrivateIpAddresses
              - ec2:UnassignPrivateIpAddresses
            Resource: "*"
          - Effect: Deny
            Action: ec2:*
            Resource: "*"
            Condition:
              ArnLike:
                lambda:SourceFunctionArn: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:*

  StewardPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Drops files and reads results. Gives no access to config/.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:PutObject, s3:AbortMultipartUpload, s3:GetObject]
            Resource: !Sub ${DropBucket.Arn}/incoming/*
          - Effect: Allow
            Action: s3:ListBucket
            Resource: !GetAtt DropBucket.Arn
            Condition: {StringLike: {"s3:prefix": "incoming/*"}}
          - Effect: Allow
            Action: s3:GetObject
            Resource: !Sub ${ResultsBucket.Arn}/*
          # The console hands these out, by its own roles.
          - Effect: Deny
            Action: s3:GetObject
            Resource: !Sub ${ResultsBucket.Arn}/console/*
          - Effect: Allow
            Action: s3:ListBucket
            Resource: !GetAtt ResultsBucket.Arn

  PublishedReaderPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Reads the snapshots in published/, and nothing else.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: s3:GetObject
            Resource: !Sub ${ResultsBucket.Arn}/published/*
          - Effect: Allow
            Action: s3:ListBucket
            Resource: !GetAtt ResultsBucket.Arn
            Condition: {StringLike: {"s3:prefix": "published/*"}}
          # Athena asks.
          - Effect: Allow
            Action: s3:GetBucketLocation
            Resource: !GetAtt ResultsBucket.Arn

  # ---- Workflow

  Workflow:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-workflow
      # Only a standard machine refuses a repeated execution name.
      Type: STANDARD
      Role: !GetAtt WorkflowRole.Arn
      DefinitionUri: functions/workflow.asl.json
      DefinitionSubstitutions:
        ImportFunctionArn: !GetAtt ImportFunction.Arn
        PublishFunctionArn: !GetAtt PublishFunction.Arn
        SnapshotFunctionArn: !GetAtt SnapshotFunction.Arn
        ConsoleJobFunctionArn: !If [HasConsole, !GetAtt ConsoleJobFunction.Arn, console-is-disabled]
        TopicArn: !Ref Topic
        InvokeFunction: !Sub arn:${AWS::Partition}:states:::lambda:invoke
        PublishMessage: !Sub arn:${AWS::Partition}:states:::sns:publish

  WorkflowRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: states.amazonaws.com}
            Action: sts:AssumeRole
            Condition: {StringEquals: {"aws:SourceAccount": !Ref AWS::AccountId}}
      Policies:
        - PolicyName: workflow
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: lambda:InvokeFunction
                Resource:
                  - !GetAtt ImportFunction.Arn
                  - !GetAtt PublishFunction.Arn
                  - !GetAtt SnapshotFunction.Arn
                  - !If [HasConsole, !GetAtt ConsoleJobFunction.Arn, !Ref AWS::NoValue]
              - Effect: Allow
                Action: sns:Publish
                Resource: !Ref Topic

  Topic:
    Type: AWS::SNS::Topic
    Properties:
      DisplayName: DQS imports
      KmsMasterKeyId: alias/aws/sns

  TopicEmail:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties:
      TopicArn: !Ref Topic
      Protocol: email
      Endpoint: !Ref NotificationEmail
      FilterPolicy: {needsAttention: ["true"]}

  # ---- Faults

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600 # 14 days, the most there is
      SqsManagedSseEnabled: true

  # A topic of their own: an alarm's message has no attributes, so a filter policy
  # would drop it, and CloudWatch cannot publish under the key alias/aws/sns.
  AlarmTopic:
    Type: AWS::SNS::Topic
    Properties:
      DisplayName: DQS alarms

  AlarmTopicPolicy:
    Type: AWS::SNS::TopicPolicy
    Properties:
      Topics: [!Ref AlarmTopic]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: cloudwatch.amazonaws.com}
            Action: sns:Publish
            Resource: !Ref AlarmTopic
            Condition: {StringEquals: {"aws:SourceAccount": !Ref AWS::AccountId}}

  AlarmEmail:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties:
      TopicArn: !Ref AlarmTopic
      Protocol: email
      Endpoint: !Ref NotificationEmail

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function gave up on an event after its retries. Read the dead letter, fix the cause and replay it (docs/operating.md).
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  LostEventsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda could not put a failed drop in the dead-letter queue. Find the file in the import log and drop it again (docs/operating.md).
      Namespace: AWS/Lambda
      MetricName: DestinationDeliveryFailures
      Dimensions: [{Name: FunctionName, Value: !Ref ImportFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailedExecutionsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An execution failed. ImportFailed is a bad file; after any other error a draft may be waiting (docs/operating.md).
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref Workflow}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailingSnapshotsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The snapshot function keeps failing, so published/ is behind the database. It catches up once the cause is gone (docs/operating.md).
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref SnapshotFunction}]
      Statistic: Sum
      Period: 900
      EvaluationPeriods: 2
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailedBulkRunsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A run over many files ended with no report, or could not be recorded. The execution's cause says why (docs/many-files.md).
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref BulkWorkflow}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailedBulkFilesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A run over many files left some out. Its report names them (docs/many-files.md).
      Namespace: DQS
      MetricName: FilesFailed
      Dimensions: [{Name: Function, Value: !Ref BulkFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  QualityAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Data failed its gate, so no rows were written. The function's error or the run's report says why (docs/quality.md).
      Metrics:
        - {Id: failed, Expression: SUM(METRICS()), ReturnData: true}
        - Id: cleanse
          ReturnData: false
          MetricStat:
            Metric: {Namespace: DQS, MetricName: QualityFailed, Dimensions: [{Name: Function, Value: !Ref CleanseFunction}]}
            Period: 300
            Stat: Sum
        - Id: bulk
          ReturnData: false
          MetricStat:
            Metric: {Namespace: DQS, MetricName: QualityFailed, Dimensions: [{Name: Function, Value: !Ref BulkFunction}]}
            Period: 300
            Stat: Sum
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

Outputs:
  DropBucket:
    Description: Files go in incoming/<knowledge base>/<domain>/, and settings in config/.
    Value: !Ref DropBucket
  ResultsBucket:
    Description: Holds rejected/, reports/, cleansed/, matched/, published/ and the console's files.
    Value: !Ref ResultsBucket
  ImportFunctionArn:
    Value: !GetAtt ImportFunction.Arn
  PublishFunctionArn:
    Value: !GetAtt PublishFunction.Arn
  CleanseFunctionArn:
    Value: !GetAtt CleanseFunction.Arn
  MatchFunctionArn:
    Value: !GetAtt MatchFunction.Arn
  BulkRoleArn:
    Description: A key that encrypts BulkSourceBucket must let this role decrypt.
    Value: !GetAtt BulkRole.Arn
  SnapshotFunctionArn:
    Value: !GetAtt SnapshotFunction.Arn
  StateMachineArn:
    Value: !Ref Workflow
  BulkStateMachineArn:
    Description: Cleanses a prefix, or one very large file.
    Value: !Ref BulkWorkflow
  TopicArn:
    Description: What happened to imports, with the attributes event, needsAttention and knowledgeBase.
    Value: !Ref Topic
  AlarmTopicArn:
    Value: !Ref AlarmTopic
  DeadLetterQueueUrl:
    Value: !Ref DeadLetterQueue
  StewardPolicyArn:
    Description: Attach it to the stewards' group or role.
    Value: !Ref StewardPolicy
  PublishedReaderPolicyArn:
    Description: Attach it to the role of a system that reads snapshots.
    Value: !Ref PublishedReaderPolicy
  ConsoleUrl:
    Condition: HasConsole
    Description: Your own provider must allow the redirect to /auth/callback under it.
    Value: !GetAtt ConsoleApi.ApiEndpoint
  UserPoolId:
    Condition: UsesCognito
    Description: Add the console's people here, each to one of the three groups.
    Value: !Ref UserPool
  SessionKeyArn:
    Condition: HasConsole
    Description: Give it a new value to sign everyone out.
    Value: !Ref SessionKey
  ApiUrl:
    Condition: HasApi
    Description: The routes are under /api/v1 there.
    Value: !GetAtt ApiGateway.ApiEndpoint
